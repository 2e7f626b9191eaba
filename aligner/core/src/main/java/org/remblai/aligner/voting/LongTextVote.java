package org.remblai.aligner.voting;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Grid;
import org.remblai.common.json.Pointers;

/** Decides again each long text on which the voters of a plain vote differ. */
public final class LongTextVote {
  /** The characters from which a text is long. */
  private static final int LONG = 30;

  private static final double SAME_CLUSTER = 0.9;

  /** Chooses among proposed texts, of which the best backed comes first. */
  public interface Chooser {
    /** The place of the chosen one; none to let the plain vote stand. */
    OptionalInt among(List<Consensus.Alternative> proposals);
  }

  private LongTextVote() {}

  /** The text with the most voters close to it in meaning; of equals, the closest to those. */
  public static Chooser byClusters(Comparison meaning) {
    return proposals -> {
      ComparedValue[] texts =
          proposals.stream()
              .map(proposal -> meaning.read(proposal.value()))
              .toArray(ComparedValue[]::new);
      Grid grid = meaning.grid(texts, texts, true);
      int[] sizes = new int[texts.length];
      double[] closeness = new double[texts.length];
      int best = 0;
      for (int centre = 0; centre < texts.length; centre++) {
        for (int other = 0; other < texts.length; other++) {
          double quality = grid.quality(centre, other);
          int voters = quality >= SAME_CLUSTER ? proposals.get(other).voters().size() : 0;
          sizes[centre] += voters;
          closeness[centre] += voters * quality;
        }
        if (sizes[centre] > sizes[best]
            || (sizes[centre] == sizes[best]
                && closeness[centre] > closeness[best] + VoterWeights.TIE)) {
          best = centre;
        }
      }
      return OptionalInt.of(best);
    };
  }

  /** A chosen text's confidence is the share of the panel that wrote it. */
  public static Consensus revise(Consensus plain, int panel, Chooser choice) {
    JsonNode data = plain.data().deepCopy();
    Map<String, Double> confidence = new LinkedHashMap<>(plain.confidence());
    plain
        .alternatives()
        .forEach(
            (pointer, all) -> {
              List<Consensus.Alternative> texts =
                  all.stream()
                      .filter(one -> one.value().isTextual() && !one.value().asText().isBlank())
                      .toList();
              if (texts.size() > 1 && data.at(pointer).asText().length() >= LONG) {
                choice
                    .among(texts)
                    .ifPresent(
                        chosen -> {
                          if (Pointers.replace(data, pointer, texts.get(chosen).value())) {
                            confidence.put(
                                pointer,
                                Reliability.rounded(
                                    (double) texts.get(chosen).voters().size() / panel));
                          }
                        });
              }
            });
    return new Consensus(
        data,
        confidence,
        false,
        plain.accept(),
        plain.alternatives(),
        plain.outvoted(),
        plain.failed(),
        plain.agreement());
  }
}
