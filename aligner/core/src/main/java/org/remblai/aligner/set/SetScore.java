package org.remblai.aligner.set;

import java.util.List;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.measure.Figures;

/**
 * A set of predictions measured against a set of truth.
 *
 * @param corpus the digest of the ids of the pages in the figures
 * @param scored how many pages have both truth and a prediction
 * @param learnt how many are left out, since the system had learnt from them
 * @param missed the pages with no prediction, which count as wholly missed
 * @param withoutTruth the pages with no truth, which are left out
 * @param warnings signs that a figure is low for another reason than the predictions' content
 */
public record SetScore(
    Figures figures,
    SetDigest corpus,
    SetDigest truth,
    SetDigest prediction,
    long scored,
    long learnt,
    List<String> missed,
    List<String> withoutTruth,
    List<String> warnings) {}
