package org.remblai.aligner.comparator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.remblai.aligner.meaning.Embedder;
import org.remblai.aligner.meaning.EmbeddingModel;
import org.remblai.common.json.Json;

public class MeaningComparisonTest {
  private final Comparison meaning =
      new MeaningComparison(Normalising.DEFAULT, EmbeddingModel.BUILT_IN);

  /** Stands in for a model: texts point the same way, or opposite ways, by their first letter. */
  public static final class ByFirstLetter implements Embedder.Provider {
    @Override
    public Embedder open(EmbeddingModel model) {
      return texts ->
          texts.stream().map(text -> new float[] {text.startsWith("r") ? 2 : -2}).toList();
    }
  }

  @Test
  void onlyEqualTextsArePerfectAndOtherCodesEarnNothing() {
    ComparedValue[] values =
        Stream.of(
                "rue du Bac 10",
                "route du Bac, 10",
                "rue du Bac 1O",
                "rue du Bac 01",
                "quai 10",
                "")
            .map(text -> meaning.read(Json.tree(text)))
            .toArray(ComparedValue[]::new);
    Grid together = meaning.grid(values, values, true);
    Grid pairByPair = new Grid(meaning, values, values, true);
    for (Grid grid : List.of(together, pairByPair)) {
      assertThat(
              IntStream.range(0, values.length)
                  .mapToDouble(column -> grid.quality(0, column))
                  .toArray())
          .containsExactly(1, 0.999, 0, 0, 0, 0);
    }
  }

  @Test
  void caseAccentsAndTheWayANumberIsWrittenAreNotLeftToTheModel() {
    assertThat(quality("rémouleur", "REMOULEUR")).isEqualTo(0.999);
    assertThat(quality("rente de 1 000 francs", "rente de 1,000 fr.")).isEqualTo(0.999);
    assertThat(quality("reçu le 01 mai, 2me classe", "reçu le 1er mai, 2e classe"))
        .isEqualTo(0.999);
    assertThat(quality("rent of 1.5 acres", "rent of 1,50 acres")).isEqualTo(0.999);
    assertThat(quality("rent of 1.5 acres", "rent of 1/5 acres")).isZero();
  }

  private double quality(String truth, String prediction) {
    return meaning.quality(meaning.read(Json.tree(truth)), meaning.read(Json.tree(prediction)));
  }
}
