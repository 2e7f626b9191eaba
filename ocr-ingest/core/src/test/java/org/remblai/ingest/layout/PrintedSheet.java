package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.Page;
import org.remblai.common.page.TypeStyle;
import org.remblai.common.task.Unit;
import org.remblai.ingest.format.PageBuilder;
import org.remblai.ingest.format.ParsedSheet;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** A sheet that is printed as a text block is typed, and then listed as some engine would. */
final class PrintedSheet {
  private static final int LETTER = 12;
  private static final int HEIGHT = 24;
  private static final int PITCH = 36;

  /** Words that single spaces part, at a row and a column of the text block. */
  record Phrase(int row, int column, String text) {}

  private final List<Phrase> phrases = new ArrayList<>();
  private final double skew;
  private final Random noise;

  /** The seed chooses a skew of up to a degree, and moves each box by a pixel or two. */
  PrintedSheet(String print, long seed) {
    noise = new Random(seed * 7919);
    skew = (noise.nextDouble() - 0.5) * 0.035;
    List<String> rows = print.lines().toList();
    for (int row = 0; row < rows.size(); row++) {
      for (MatchResult phrase :
          Pattern.compile("\\S+( \\S+)*").matcher(rows.get(row)).results().toList()) {
        phrases.add(new Phrase(row, phrase.start(), phrase.group()));
      }
    }
  }

  /** One block, whose lines run across the whole sheet. */
  List<BlockDraft> across() {
    return inBlocks(phrase -> 0);
  }

  /** A block for each of the strips that begin at these columns. */
  List<BlockDraft> down(int... starts) {
    return inBlocks(
        phrase -> (int) Arrays.stream(starts).filter(start -> start <= phrase.column()).count());
  }

  /** A block for each phrase, in any order. */
  List<BlockDraft> scattered() {
    List<BlockDraft> blocks = new ArrayList<>(inBlocks(phrases::indexOf));
    Collections.shuffle(blocks, noise);
    return blocks;
  }

  List<BlockDraft> inBlocks(Function<Phrase, Integer> block) {
    return phrases.stream()
        .collect(Collectors.groupingBy(block, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(members -> new BlockDraft(BlockRole.BODY, null, lines(members), List.of(), null))
        .toList();
  }

  static Page read(List<BlockDraft> blocks, boolean ordered) {
    PageBuilder builder = new PageBuilder("sheet", Unit.PAGE);
    builder.add(Layout.of(new ParsedSheet.LaidOut(null, null, blocks, ordered)), null);
    return builder.page("sheet", null);
  }

  private List<LineDraft> lines(List<Phrase> members) {
    return members.stream()
        .collect(Collectors.groupingBy(Phrase::row, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(
            row ->
                row.stream()
                    .sorted(Comparator.comparingInt(Phrase::column))
                    .flatMap(phrase -> words(phrase).stream())
                    .toList())
        .map(
            words ->
                new LineDraft(
                    words.stream().map(WordDraft::text).collect(Collectors.joining(" ")),
                    null,
                    null,
                    words,
                    null))
        .toList();
  }

  private List<WordDraft> words(Phrase phrase) {
    List<WordDraft> words = new ArrayList<>();
    int column = phrase.column();
    for (String word : phrase.text().split(" ", -1)) {
      double x = 200 + column * LETTER + noise.nextInt(3);
      double y = 200 + phrase.row() * PITCH + noise.nextInt(3);
      int width = word.length() * LETTER;
      Box box = new Box((int) (x - skew * y), (int) (y + skew * (x + width / 2.0)), width, HEIGHT);
      words.add(new WordDraft(word, box, 90, TypeStyle.UNSTATED));
      column += word.length() + 1;
    }
    return words;
  }
}
