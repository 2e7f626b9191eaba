package org.remblai.register.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A true value beside a predicted one, each with what the other lacks marked. */
public record Contrast(List<Piece> truth, List<Piece> prediction) {
  private static final String MISSED = "missed";
  private static final String WRONG = "wrong";

  /** A word or one sign. Scripts that are written without spaces go by the character. */
  private static final Pattern TOKEN =
      Pattern.compile("[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]]+|(?s).");

  /** Past this many tokens, finding the differences would take longer than reading them. */
  private static final int LONGEST = 4000;

  /** Each side holds one value for each of its records: several in a merge or a split. */
  static Contrast of(List<JsonNode> truth, List<JsonNode> prediction, boolean differ) {
    List<String> ours = items(truth);
    List<String> theirs = items(prediction);
    List<JsonNode> both = Stream.concat(truth.stream(), prediction.stream()).toList();
    boolean list = both.stream().anyMatch(JsonNode::isArray);
    boolean nested =
        both.stream().flatMap(JsonNode::valueStream).anyMatch(JsonNode::isContainerNode);
    String separator = list && !nested ? ", " : "\n";
    if (!differ) {
      return new Contrast(
          whole(String.join(separator, ours), ""), whole(String.join(separator, theirs), ""));
    }
    return list
        ? ofLists(ours, theirs, separator, nested)
        : ofTexts(String.join(separator, ours), String.join(separator, theirs));
  }

  private static Contrast ofLists(
      List<String> truth, List<String> prediction, String separator, boolean nested) {
    List<Integer> lost = without(truth, prediction);
    List<Integer> gained = without(prediction, truth);
    Map<Integer, List<Piece>> ours = new HashMap<>();
    Map<Integer, List<Piece>> theirs = new HashMap<>();
    lost.forEach(item -> ours.put(item, whole(truth.get(item), MISSED)));
    gained.forEach(item -> theirs.put(item, whole(prediction.get(item), WRONG)));
    for (int i = 0; nested && lost.size() == gained.size() && i < lost.size(); i++) {
      Contrast inside = ofTexts(truth.get(lost.get(i)), prediction.get(gained.get(i)));
      ours.put(lost.get(i), inside.truth());
      theirs.put(gained.get(i), inside.prediction());
    }
    return new Contrast(joined(truth, ours, separator), joined(prediction, theirs, separator));
  }

  private static Contrast ofTexts(String truth, String prediction) {
    List<String> ours = tokens(truth);
    List<String> theirs = tokens(prediction);
    if (ours.size() + theirs.size() > LONGEST) {
      return new Contrast(whole(truth, MISSED), whole(prediction, WRONG));
    }
    List<AbstractDelta<String>> deltas = DiffUtils.diff(ours, theirs, true).getDeltas();
    return new Contrast(
        side(deltas, AbstractDelta::getSource, MISSED),
        side(deltas, AbstractDelta::getTarget, WRONG));
  }

  private static List<Piece> side(
      List<AbstractDelta<String>> deltas,
      Function<AbstractDelta<String>, Chunk<String>> chunk,
      String kind) {
    List<Piece> pieces = new ArrayList<>();
    for (AbstractDelta<String> delta : deltas) {
      boolean same = delta.getSource().getLines().equals(delta.getTarget().getLines());
      pieces.addAll(whole(String.join("", chunk.apply(delta).getLines()), same ? "" : kind));
    }
    return pieces;
  }

  private static List<Piece> joined(
      List<String> items, Map<Integer, List<Piece>> marked, String separator) {
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      pieces.addAll(whole(i == 0 ? "" : separator, ""));
      pieces.addAll(marked.getOrDefault(i, whole(items.get(i), "")));
    }
    return pieces;
  }

  private static List<Integer> without(List<String> items, List<String> others) {
    Set<String> known = new HashSet<>(others);
    return IntStream.range(0, items.size())
        .filter(i -> !known.contains(items.get(i)))
        .boxed()
        .toList();
  }

  private static List<String> items(List<JsonNode> values) {
    return values.stream()
        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
        .map(Formats::words)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  private static List<Piece> whole(String text, String kind) {
    return text.isEmpty() ? List.of() : List.of(Piece.of(text, kind));
  }
}
