package org.remblai.ingest.sample;

import java.util.List;

/**
 * A page of a sample.
 *
 * @param position its place in the draw, from 1
 * @param draft whether it has changes that are not in the truth
 * @param complete whether it has truth
 * @param images what its OCR file names as the scan of each sheet; empty text where it names none
 * @param scans the sheets, numbered from 0, whose scan the service holds
 */
public record SampledPage(
    int position,
    String page,
    boolean draft,
    boolean complete,
    List<String> images,
    List<Integer> scans) {}
