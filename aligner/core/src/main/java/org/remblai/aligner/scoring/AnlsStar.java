package org.remblai.aligner.scoring;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.remblai.aligner.comparator.Scalars;
import org.remblai.aligner.distance.Levenshtein;
import org.remblai.aligner.matching.Assignment;
import org.remblai.common.document.Answers;

/**
 * ANLS* of a whole document (Peer et al. 2024, arXiv:2402.03848), as version 1.0.1 of its authors'
 * Python package computes it. It is the credit of all leaves over their number, and takes nothing
 * from a task. Lists are matched pair by pair, so time grows with the product of their lengths.
 */
final class AnlsStar {
  private static final double THRESHOLD = 0.5;
  private static final Pattern SPACES = Pattern.compile("[\\p{IsWhite_Space}\\x1C-\\x1F]+");

  /** Of equally good pairs or answers, one that is the same to the letter is taken. */
  private static final double SAME = 1e-12;

  private record Credit(double earned, int leaves) {
    Credit plus(Credit more) {
      return new Credit(earned + more.earned, leaves + more.leaves);
    }

    double mean() {
      return leaves == 0 ? 1 : earned / leaves;
    }
  }

  private AnlsStar() {}

  static double of(JsonNode truth, JsonNode prediction) {
    // Question-answering sets write their several answers as a plain list.
    boolean answers =
        prediction.isTextual()
            && truth.isArray()
            && !truth.isEmpty()
            && truth.valueStream().allMatch(JsonNode::isTextual);
    return (answers ? bestAnswer(truth, prediction) : credit(truth, prediction)).mean();
  }

  private static Credit credit(JsonNode truth, JsonNode prediction) {
    JsonNode answers = Answers.of(truth);
    if (answers != null) {
      return bestAnswer(answers, prediction);
    }
    if (truth.isObject() && prediction.isObject()) {
      return objects(truth, prediction);
    }
    if (truth.isArray() && prediction.isArray()) {
      return lists(truth, prediction);
    }
    double earned;
    if (isNone(truth)) {
      earned = isBlank(prediction) ? 1 : 0;
    } else {
      earned =
          truth.isValueNode() && prediction.isValueNode() && !prediction.isNull()
              ? similarity(truth, prediction)
              : 0;
    }
    return new Credit(earned, Math.max(leaves(truth), leaves(prediction)));
  }

  private static Credit bestAnswer(JsonNode answers, JsonNode prediction) {
    Credit best = new Credit(-1, 1);
    double most = -1;
    for (JsonNode answer : answers) {
      Credit credit = credit(answer, prediction);
      double merit = merit(credit, answer, prediction);
      best = merit > most ? credit : best;
      most = Math.max(most, merit);
    }
    return best;
  }

  private static Credit objects(JsonNode truth, JsonNode prediction) {
    Credit sum = new Credit(0, 0);
    for (Map.Entry<String, JsonNode> member : truth.properties()) {
      sum = sum.plus(credit(member.getValue(), prediction.path(member.getKey())));
    }
    // The package counts an invented key as a leaf that earns nothing, even if it is empty.
    for (Map.Entry<String, JsonNode> member : prediction.properties()) {
      if (!truth.has(member.getKey())) {
        sum = sum.plus(new Credit(0, Math.max(1, leaves(member.getValue()))));
      }
    }
    return sum;
  }

  private static Credit lists(JsonNode truth, JsonNode prediction) {
    int[] partners =
        Assignment.partners(
            truth.size(),
            prediction.size(),
            (i, j) ->
                merit(credit(truth.get(i), prediction.get(j)), truth.get(i), prediction.get(j)));
    Credit sum = new Credit(0, leaves(prediction));
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] == Assignment.NONE) {
        sum = sum.plus(new Credit(0, leaves(truth.get(i))));
      } else {
        JsonNode partner = prediction.get(partners[i]);
        sum = sum.plus(credit(truth.get(i), partner)).plus(new Credit(0, -leaves(partner)));
      }
    }
    return sum;
  }

  private static double merit(Credit credit, JsonNode truth, JsonNode prediction) {
    return credit.mean() * (1 - SAME) + (truth.equals(prediction) ? SAME : 0);
  }

  private static int leaves(JsonNode node) {
    JsonNode answers = Answers.of(node);
    if (answers != null) {
      return answers.valueStream().mapToInt(AnlsStar::leaves).max().orElseThrow();
    }
    return node.isContainerNode() ? node.valueStream().mapToInt(AnlsStar::leaves).sum() : 1;
  }

  private static boolean isNone(JsonNode node) {
    return node.isNull() || node.isMissingNode();
  }

  private static boolean isBlank(JsonNode node) {
    return isNone(node) || (node.isContainerNode() ? node.isEmpty() : node.asText().isEmpty());
  }

  private static double similarity(JsonNode truth, JsonNode prediction) {
    int[] ours = letters(truth);
    int[] theirs = letters(prediction);
    int longer = Math.max(ours.length, theirs.length);
    double similarity = longer == 0 ? 1 : 1 - (double) Levenshtein.distance(ours, theirs) / longer;
    return similarity < THRESHOLD ? 0 : similarity;
  }

  private static int[] letters(JsonNode scalar) {
    String text =
        scalar.isFloatingPointNumber() ? asPythonFloat(scalar.doubleValue()) : Scalars.text(scalar);
    return SPACES
        .matcher(text)
        .replaceAll(" ")
        .strip()
        .toLowerCase(Locale.ROOT)
        .codePoints()
        .toArray();
  }

  /** Python writes 8.50 as 8.5, 8.00 as 8.0, and 0.00001 as 1e-05. */
  private static String asPythonFloat(double number) {
    if (Double.isInfinite(number)) {
      return number > 0 ? "inf" : "-inf";
    }
    BigDecimal shortest = BigDecimal.valueOf(number).stripTrailingZeros();
    int exponent = shortest.precision() - shortest.scale() - 1;
    return exponent < -4 || exponent >= 16
        ? String.format(
            Locale.ROOT,
            "%se%+03d",
            shortest.movePointLeft(exponent).stripTrailingZeros().toPlainString(),
            exponent)
        : shortest.setScale(Math.max(1, shortest.scale())).toPlainString();
  }
}
