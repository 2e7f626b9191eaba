package org.remblai.common.scope;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.json.Json;

class ProvenanceTest {
  private static final Provenance.Sample FINISHED = new Provenance.Sample(7, 10, 10, 62, 0);

  @Test
  void namesAFinishedSampleAndThePagesLeftOut() {
    assertThat(clauses(new Provenance(10, FINISHED, 5, new TreeMap<>(), 0)))
        .containsExactly(
            "its truth comes from a random sample of 10 pages out of 62 (seed 7)",
            "it leaves out the truth of 5 pages set apart for learning");
  }

  @Test
  void truthOfUnknownOrChosenPagesDescribesThosePagesOnly() {
    String only = "its pages were not drawn at random, so it describes those pages only";
    Provenance.Sample untouched = new Provenance.Sample(7, 10, 0, 62, 0);

    assertThat(clauses(null)).containsExactly(only);
    assertThat(clauses(new Provenance(3, null, 0, new TreeMap<>(), 0))).containsExactly(only);
    assertThat(clauses(new Provenance(3, untouched, 0, new TreeMap<>(), 0))).containsExactly(only);
  }

  @Test
  void oneChosenPageBesideASampleIsOwnedUpTo() {
    assertThat(clauses(new Provenance(11, FINISHED, 0, new TreeMap<>(), 0)))
        .contains(
            "1 of the 11 pages with truth was not drawn at random, so it describes those pages only");
  }

  @Test
  void saysThatASampleIsUnfinishedOrOlderThanSomePages() {
    assertThat(
            clauses(
                new Provenance(4, new Provenance.Sample(7, 10, 4, 62, 38), 0, new TreeMap<>(), 0)))
        .contains(
            "that sample is unfinished, with truth for 4 of its pages, which may be the easier ones",
            "it does not speak for 38 pages added after the draw");
  }

  @Test
  void onlyTheMeasuredSystemsOwnOutputMayFlatterIt() {
    assertThat(
            clauses(
                new Provenance(10, FINISHED, 0, new TreeMap<>(Map.of("mine", 9L, "other", 1L)), 0)))
        .endsWith(
            "the truth of 9 pages was corrected from this system's own output, which may flatter it",
            "the truth of 1 page was corrected from the output of other");
  }

  @Test
  void countsReplacedPagesAndWritesNoKeyForNoneSoThatStoredHashesHold() {
    assertThat(clauses(new Provenance(10, FINISHED, 0, new TreeMap<>(), 3)))
        .contains("3 pages have changed beyond recognition since their truth was made");
    assertThat(Json.tree(new Provenance(10, null, 0, new TreeMap<>(), 0)))
        .hasToString("{\"pages\":10,\"for_learning\":0,\"corrected_from\":{}}");
  }

  /** Through JSON, as the ledger gives a scope. */
  private static List<String> clauses(@Nullable Provenance provenance) {
    Scope scope =
        new Scope(
            "task",
            new Scope.Corpus("pages", SetDigest.EMPTY, new PageCounts(10, 0, 52, 0, 0, 0)),
            new Scope.Truth(1, SetDigest.EMPTY, null, provenance),
            null,
            Scope.MeasuredSystem.ofImport("mine", SetDigest.EMPTY),
            Purpose.PRODUCTION);
    return Provenance.clauses(Json.read(Json.bytes(scope), Scope.class));
  }
}
