package org.remblai.assessment.blame;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.finding.Differences;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.PageEvidence;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.assessment.grounding.Grounding;
import org.remblai.assessment.grounding.PageGrounder;
import org.remblai.assessment.sweep.Sentence;
import org.remblai.assessment.sweep.Sweep;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;

/**
 * What a page prints of its truth and its prediction, from which each difference gets its owner.
 *
 * @param prediction null for a failed page, and so is its {@code grounding}
 */
public record PrintedEvidence(
    Instrument instrument,
    Sweep sweep,
    Page page,
    PageGrounder grounder,
    JsonNode truth,
    @Nullable JsonNode prediction,
    @Nullable Grounding grounding)
    implements PageEvidence {

  @Override
  public List<Finding> examine(Differences differences) {
    Grounding ofTruth = grounder.ground(truth, null);
    if (differences.findings().isEmpty() && ofTruth.omissions().isEmpty()) {
      return List.of();
    }
    PageSearch search = new PageSearch(grounder.spread());
    TracedDocument ours = new TracedDocument(instrument, truth, ofTruth, search);
    TracedDocument theirs =
        prediction == null || grounding == null
            ? new TracedDocument(instrument, Json.object(), Grounding.NONE, search)
            : new TracedDocument(instrument, prediction, grounding, search);
    UnclaimedNumbers numbers = new UnclaimedNumbers(search, ours, ofTruth);
    OwnerRules rules = new OwnerRules(ours, numbers, search);
    List<Finding> findings = new RecordBlame(differences, ours, theirs, rules).findings();
    findings.addAll(numbers.findings(differences, ours, theirs));
    findings.sort(
        Comparator.comparingInt(
            finding -> finding.truth().isEmpty() ? Integer.MAX_VALUE : finding.truth().get(0)));
    return findings;
  }

  @Override
  public List<String> swept() {
    return sweep.sentences(page).stream().filter(Sentence::hasVerb).map(Sentence::text).toList();
  }
}
