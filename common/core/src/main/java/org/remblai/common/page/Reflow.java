package org.remblai.common.page;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets printed lines one under the other, and mends the words that break between them. */
final class Reflow {
  /** Hyphens as engines give them: ABBYY's not sign, and Fraktur's double hyphen, among them. */
  private static final String HYPHENS = "-\u2010\u2011\u00AC\u2E17" + Characters.SOFT_HYPHEN;

  /** After these the hyphen stands for a shared ending, as in "Ein- und Ausgang". */
  private static final Set<String> CONJUNCTIONS = Set.of("und", "oder", "and");

  private final List<PrintedLine> printed;
  private final MappedText text;
  private final List<CleanLine> lines = new ArrayList<>();
  private final List<StyledRun> styles;
  private int nextStyle;
  private @Nullable Set<String> compounds;

  Reflow(List<PrintedLine> printed, List<Sheet> sheets) {
    this.styles = sheets.stream().flatMap(sheet -> sheet.styles().stream()).toList();
    this.printed = printed;
    this.text = new MappedText(printed.stream().mapToInt(line -> line.text().length() + 2).sum());
    for (int i = 0; i < printed.size(); ) {
      i = setLine(i);
    }
  }

  MappedText text() {
    return text;
  }

  List<CleanLine> lines() {
    return List.copyOf(lines);
  }

  /** Sets the line at {@code first} and those joined to it, and gives the index after them. */
  private int setLine(int first) {
    PrintedLine head = printed.get(first);
    if (first > 0) {
      text.add(head.afterBlank() ? "\n\n" : "\n", text.originalEnd(), text.originalEnd() + 1);
    }
    int start = text.length();
    int end = setJoined(first);
    while (end < printed.size() && sharesRow(head.cell(), printed.get(end).cell())) {
      text.add(' ', text.originalEnd(), text.originalEnd() + 1);
      end = setJoined(end);
    }
    List<Box> boxes = new ArrayList<>();
    printed.subList(first, end).forEach(l -> Optional.ofNullable(l.box()).ifPresent(boxes::add));
    lines.add(
        new CleanLine(
            start,
            text.length(),
            head.sheet(),
            head.opensBlock(),
            head.indent(),
            List.copyOf(boxes),
            head.block() == null ? List.of() : head.block().labels(),
            cells(printed.subList(first, end), start),
            styles(start)));
    return end;
  }

  /** Adds one printed line and those that share a word with it, and gives the index after them. */
  private int setJoined(int first) {
    int start = text.length();
    text.add(printed.get(first).mapped(), 0);
    int end = first + 1;
    while (end < printed.size() && join(printed.get(end - 1), printed.get(end), start)) {
      end++;
    }
    if (printed.get(end - 1).text().endsWith(String.valueOf(Characters.SOFT_HYPHEN))) {
      showHyphen();
    }
    return end;
  }

  private static boolean sharesRow(@Nullable TableCell one, @Nullable TableCell other) {
    return one != null && other != null && one.sharesRowWith(other);
  }

  private List<CleanLine.CellText> cells(List<PrintedLine> row, int lineStart) {
    List<CleanLine.CellText> cells = new ArrayList<>();
    for (PrintedLine line : row) {
      TableCell cell = line.cell();
      if (cell != null) {
        int from = text.indexOf(line.mapped().span(0, 0).start(), lineStart) - lineStart;
        if (!cells.isEmpty() && cells.get(cells.size() - 1).cell().equals(cell)) {
          from = cells.remove(cells.size() - 1).start();
        }
        int to = text.indexOf(line.mapped().originalEnd(), lineStart) - lineStart;
        cells.add(new CleanLine.CellText(from, to, cell));
      }
    }
    return List.copyOf(cells);
  }

  /** The styles of the line that has just been set. */
  private List<StyledRun> styles(int lineStart) {
    List<StyledRun> runs = new ArrayList<>();
    for (; nextStyle < styles.size(); nextStyle++) {
      StyledRun run = styles.get(nextStyle);
      int from = text.indexOf(run.start(), lineStart) - lineStart;
      int to = text.indexOf(run.end(), lineStart) - lineStart;
      if (from < to) {
        runs.add(new StyledRun(from, to, run.style()));
      }
      if (run.end() > text.originalEnd()) {
        break;
      }
    }
    return List.copyOf(runs);
  }

  /** Adds {@code below} to the line being set, if a word runs into it from {@code above}. */
  private boolean join(PrintedLine above, PrintedLine below, int lineStart) {
    String upper = above.text();
    String lower = below.text();
    int hyphenAt = upper.length();
    while (hyphenAt > 0 && HYPHENS.indexOf(upper.charAt(hyphenAt - 1)) >= 0) {
      hyphenAt--;
    }
    int hyphens = upper.length() - hyphenAt;
    if ((hyphens == 0 && above.brokenWord() == null)
        || above.role() != below.role()
        || !Objects.equals(above.cell(), below.cell())) {
      return false;
    }
    String left = upper.substring(wordStart(upper, hyphenAt), hyphenAt);
    String right = lower.substring(0, wordEnd(lower, 0));
    if (right.isEmpty() || text.length() - lineStart < left.length() + hyphens) {
      return false;
    }
    String whole = stated(above.brokenWord(), left, right);
    if (whole == null && hyphens > 0) {
      whole = inferred(upper, left, right, !below.opensBlock());
    }
    if (whole == null) {
      return false;
    }
    if (whole.equals(left + right)) {
      text.dropLast(hyphens);
      text.add(below.mapped(), 0);
    } else if (hyphens > 0 && whole.equals(left + "-" + right)) {
      text.dropLast(hyphens - 1);
      showHyphen();
      text.add(below.mapped(), 0);
    } else {
      int from = text.span(text.length() - hyphens - left.length(), text.length()).start();
      text.dropLast(left.length() + hyphens);
      text.add(whole, from, below.mapped().span(0, right.length()).end());
      text.add(below.mapped(), right.length());
    }
    return true;
  }

  /**
   * The word as the file states it, if these two halves can be its own. Old German respells a word
   * where it breaks, as Zuk-ker for Zucker, so one letter may differ on the left.
   */
  private static @Nullable String stated(@Nullable String brokenWord, String left, String right) {
    if (brokenWord == null || left.isEmpty()) {
      return null;
    }
    String word = Normalizer.normalize(brokenWord, Normalizer.Form.NFC);
    for (String plain : List.of(left + "-" + right, left + right)) {
      if (word.contains(plain)) {
        return plain;
      }
    }
    int start = word.indexOf(left.substring(0, left.length() - 1));
    int end = word.lastIndexOf(right) + right.length();
    boolean fits = word.contains(right) && Math.abs(end - start - (left + right).length()) <= 1;
    return start >= 0 && start < end && fits ? word.substring(start, end) : null;
  }

  /** The word that the halves make, or null where the hyphen may be a dash or a minus sign. */
  private @Nullable String inferred(String upper, String left, String right, boolean sameBlock) {
    int initial = right.codePointAt(0);
    if (!Character.isLetter(initial) || CONJUNCTIONS.contains(right) || upper.endsWith("--")) {
      return null;
    }
    String compound = left + "-" + right;
    if (left.isEmpty()) {
      return sameBlock && upper.matches(".*\\p{L}\\.-") ? compound : null;
    }
    if (Character.isDigit(left.charAt(left.length() - 1))) {
      return null;
    }
    boolean capitals = isCapitals(left) && isCapitals(right);
    if (Character.isUpperCase(initial) && !sameBlock) {
      return null;
    }
    boolean keepsHyphen =
        (Character.isUpperCase(initial) && !capitals)
            || compounds().contains(compound.toLowerCase(Locale.ROOT));
    return keepsHyphen ? compound : left + right;
  }

  /** The pairs of words that the page itself prints with a hyphen, such as peut-être. */
  private Set<String> compounds() {
    if (compounds == null) {
      compounds = new HashSet<>();
      for (PrintedLine line : printed) {
        String text = line.text();
        for (int at = text.indexOf('-'); at >= 0; at = text.indexOf('-', at + 1)) {
          String pair = text.substring(wordStart(text, at), wordEnd(text, at + 1));
          compounds.add(pair.toLowerCase(Locale.ROOT));
        }
      }
    }
    return compounds;
  }

  private void showHyphen() {
    Span hyphen = text.span(text.length() - 1, text.length());
    text.dropLast(1);
    text.add('-', hyphen.start(), hyphen.end());
  }

  private static int wordStart(String text, int end) {
    int start = end;
    while (start > 0 && inWord(text.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  private static int wordEnd(String text, int start) {
    int end = start;
    while (end < text.length() && inWord(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Marks count, and so do private-use characters, in which transcribers write old ligatures. */
  private static boolean inWord(char c) {
    int type = Character.getType(c);
    return Character.isLetterOrDigit(c)
        || type == Character.NON_SPACING_MARK
        || type == Character.PRIVATE_USE;
  }

  private static boolean isCapitals(String word) {
    return word.length() > 1 && word.chars().noneMatch(Character::isLowerCase);
  }
}
