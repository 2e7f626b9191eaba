package org.remblai.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.remblai.aligner.Cases;
import org.remblai.testing.Checkout;

class ScoringTest {
  @Test
  void scoresTwoDocuments() {
    Result result =
        Scoring.inferred().score(Cases.json("[{n: abcd}, {n: efgh}]"), Cases.json("[{n: abcx}]"));
    assertThat(result.metric("imq")).isEqualTo(new Figure(0.75, 2, Optional.empty()));
    assertThat(result.fields().get("n").get("soft_precision").value()).hasValue(0.75);
  }

  @Test
  void scoresTwoSets() {
    Path senate = Checkout.shared("data/senate-1931");
    Figure imq =
        Scoring.withTask(senate.resolve("published.yaml"))
            .score(senate.resolve("truth"), senate.resolve("predictions/raw"))
            .metric("imq");
    assertThat(imq.numerator()).isCloseTo(59.57, within(5e-5));
    assertThat(imq.interval()).isPresent();
  }

  @Test
  void refusesBadInputWithAPublicException() {
    assertThatThrownBy(() -> Scoring.withTask(Path.of("absent.yaml")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("absent.yaml");
  }
}
