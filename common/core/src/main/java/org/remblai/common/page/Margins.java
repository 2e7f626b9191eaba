package org.remblai.common.page;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Tells running headers, footers and page numbers from the body. A header left in costs one
 * spurious record, which shows; an entry set aside is lost unseen. So each rule asks for more than
 * one sign, and a doubtful line stays in the body.
 */
final class Margins {
  /** How many lines from the top or the foot of a sheet are looked at. */
  private static final int DEPTH = 2;

  /** More lines than this under one role is body text that the OCR has mislabelled. */
  private static final int MOST_STATED = 4;

  private static final int LONGEST = 120;
  private static final String NUMBER = "[1-9]\\d{0,3}";
  private static final Pattern BARE_NUMBER = Pattern.compile(NUMBER);
  private static final Pattern DRESSED_NUMBER =
      Pattern.compile(
          "[-–—] ?N ?[-–—]|\\[?(?i:page|seite) N( ?(/|of|sur|de|von) ?N)?]?".replace("N", NUMBER));
  private static final Pattern PAGE_LABEL = Pattern.compile(".* \\[Page " + NUMBER + "]");

  /** No comma and no digit, which an entry in capitals would have. */
  private static final Pattern CAPITALS = Pattern.compile("\\p{Lu}[\\p{Lu} ()'’.–—-]+");

  /** Capitals with the page's number at either end, as in "FAURE (JOSEPH) 5". */
  private static final Pattern TITLE_AND_NUMBER =
      Pattern.compile(NUMBER + " " + CAPITALS.pattern() + "|" + CAPITALS.pattern() + " " + NUMBER);

  /** Words whose number is their own, not the page's. */
  private static final Pattern NUMBERED_THING =
      Pattern.compile(
          "\\b(ART|ARTICLE|ARTIKEL|CHAPTER|CHAPITRE|KAPITEL|SECTION|TITLE|TITRE|PART|ANNEXE?"
              + "|INVOICE|FACTURE|RECHNUNG|RECEIPT|ORDER|NO|NR)\\b");

  private static final Pattern AMOUNT = Pattern.compile("\\d[.,]\\d\\d(?![\\d.,/])");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private final List<PrintedLine> lines;
  private final BlockRole[] roles;

  /** The lines {@code [from, to)} of one sheet. */
  private record Range(int from, int to) {}

  private Margins(List<PrintedLine> lines) {
    this.lines = lines;
    this.roles = new BlockRole[lines.size()];
    Arrays.fill(roles, BlockRole.BODY);
  }

  /** The role of each line. */
  static BlockRole[] roles(List<PrintedLine> lines) {
    Margins margins = new Margins(lines);
    List<Range> sheets = new ArrayList<>();
    for (int from = 0, to = 1; to <= lines.size(); to++) {
      if (to == lines.size() || lines.get(to).sheet() != lines.get(from).sheet()) {
        sheets.add(new Range(from, to));
        from = to;
      }
    }
    for (Range sheet : sheets) {
      margins.stated(sheet);
      if (sheet.to() - sheet.from() > DEPTH) {
        margins.top(sheet);
        margins.foot(sheet);
      }
    }
    margins.repeated(sheets, BlockRole.HEADER);
    margins.repeated(sheets, BlockRole.FOOTER);
    return margins.roles;
  }

  private void stated(Range sheet) {
    Map<BlockRole, List<Integer>> byRole = new EnumMap<>(BlockRole.class);
    for (int i = sheet.from(); i < sheet.to(); i++) {
      byRole.computeIfAbsent(lines.get(i).role(), role -> new ArrayList<>()).add(i);
    }
    byRole.forEach(
        (role, indices) -> {
          if (indices.size() <= MOST_STATED) {
            indices.forEach(i -> roles[i] = role);
          }
        });
  }

  private void top(Range sheet) {
    int first = sheet.from();
    String line = lines.get(first).text();
    String second = lines.get(first + 1).text();
    if (is(DRESSED_NUMBER, line)) {
      setAside(first, BlockRole.PAGE_NUMBER);
    } else if (isNumbered(line) && isRunningText(first + 1, sheet.to())) {
      setAsideNumbered(first);
      // Capitals after the number may be a heading, but not in the middle of a sentence.
      if (is(CAPITALS, second) && Character.isLowerCase(lines.get(first + 2).text().charAt(0))) {
        setAside(first + 1, BlockRole.HEADER);
      }
    } else if (is(CAPITALS, line) && isNumbered(second) && isRunningText(first + 2, sheet.to())) {
      setAside(first, BlockRole.HEADER);
      setAsideNumbered(first + 1);
    }
  }

  private void setAsideNumbered(int line) {
    setAside(
        line, is(BARE_NUMBER, lines.get(line).text()) ? BlockRole.PAGE_NUMBER : BlockRole.HEADER);
  }

  /** A bare number at the foot may end the last entry, unless that is closed and stands apart. */
  private void foot(Range sheet) {
    int last = sheet.to() - 1;
    PrintedLine line = lines.get(last);
    if (is(DRESSED_NUMBER, line.text())) {
      setAside(last, BlockRole.PAGE_NUMBER);
    } else if (is(PAGE_LABEL, line.text())) {
      setAside(last, BlockRole.FOOTER);
    } else if (is(BARE_NUMBER, line.text())
        && line.opensBlock()
        && lines.get(last - 1).text().endsWith(".")
        && isRunningText(sheet.from(), last)) {
      setAside(last, BlockRole.PAGE_NUMBER);
    }
  }

  /**
   * Lines at the same edge of most sheets of a document, alike but for one number. The first
   * sheet's header stays, for it is where an invoice names its issuer.
   */
  private void repeated(List<Range> sheets, BlockRole edge) {
    for (int depth = 0; depth < DEPTH && sheets.size() > 2; depth++) {
      Map<String, List<Integer>> alike = new HashMap<>();
      for (Range sheet : sheets) {
        int inward = edge == BlockRole.HEADER ? 1 : -1;
        int at = (edge == BlockRole.HEADER ? sheet.from() : sheet.to() - 1) + depth * inward;
        if (sheet.to() - sheet.from() > 2 * DEPTH
            && (depth == 0 || roles[at - inward] != BlockRole.BODY)) {
          String line = lines.get(at).text();
          if (line.length() <= LONGEST && !AMOUNT.matcher(line).find()) {
            String shape = DIGITS.matcher(line).replaceAll("#");
            alike.computeIfAbsent(shape, key -> new ArrayList<>()).add(at);
          }
        }
      }
      for (List<Integer> found : alike.values()) {
        if (found.size() > 2 && 3 * found.size() >= sheets.size() && runs(found)) {
          found.stream().filter(at -> at >= DEPTH).forEach(at -> setAside(at, edge));
        }
      }
    }
  }

  /** Whether lines of one shape differ only by a number that keeps step with the sheets. */
  private boolean runs(List<Integer> found) {
    PrintedLine first = lines.get(found.get(0));
    List<BigInteger> expected = numbers(first);
    for (int at : found) {
      BigInteger step = BigInteger.valueOf((long) lines.get(at).sheet() - first.sheet());
      List<BigInteger> numbers = numbers(lines.get(at));
      for (int i = 0; i < numbers.size(); i++) {
        BigInteger change = numbers.get(i).subtract(expected.get(i));
        if (change.signum() != 0 && !change.equals(step)) {
          return false;
        }
      }
    }
    return true;
  }

  private static List<BigInteger> numbers(PrintedLine line) {
    return DIGITS.matcher(line.text()).results().map(n -> new BigInteger(n.group())).toList();
  }

  /** Whether most lines are prose or entries, unlike those of a receipt, a form or a table. */
  private boolean isRunningText(int from, int to) {
    int running = 0;
    int priced = 0;
    int count = Math.min(to - from, 40);
    for (PrintedLine line : lines.subList(from, from + count)) {
      String text = line.text();
      if ((text.length() >= 30 || text.endsWith("."))
          && text.chars().anyMatch(Character::isLowerCase)) {
        running++;
      }
      priced += AMOUNT.matcher(text).find() ? 1 : 0;
    }
    return 5 * running >= 3 * count && 20 * priced <= count;
  }

  private static boolean isNumbered(String line) {
    return is(BARE_NUMBER, line)
        || (is(TITLE_AND_NUMBER, line) && !NUMBERED_THING.matcher(line).find());
  }

  private static boolean is(Pattern pattern, String line) {
    return line.length() <= LONGEST && pattern.matcher(line).matches();
  }

  private void setAside(int line, BlockRole role) {
    if (roles[line] == BlockRole.BODY && lines.get(line).cell() == null) {
      roles[line] = role;
    }
  }
}
