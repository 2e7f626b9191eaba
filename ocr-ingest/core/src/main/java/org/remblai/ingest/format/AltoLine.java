package org.remblai.ingest.format;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Box;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** One TextLine of ALTO, whose spaces and final hyphen are elements that may be left out. */
final class AltoLine {
  private static final String CLOSING = ".,;:!?)]";
  private static final String HYPHENS = "-\u00AD\u00AC\u2010\u2E17";

  private final List<String> ids = new ArrayList<>();
  private final List<WordDraft> words = new ArrayList<>();
  private final BitSet spaceBefore = new BitSet();
  private final @Nullable Box box;
  private @Nullable String brokenWord;
  private boolean broken;

  /** Reads the element at the cursor, with the ids in it when a reading order may name them. */
  AltoLine(Xml xml, boolean withIds, AltoStyles styles, TypeStyle style) {
    box = box(xml);
    if (withIds) {
      ids.add(xml.attribute("ID"));
    }
    for (int line = xml.depth(); xml.child(line); ) {
      switch (xml.name()) {
        case "String" -> {
          if (withIds) {
            ids.add(xml.attribute("ID"));
          }
          string(xml, styles.of(xml, style));
        }
        case "SP" -> spaceBefore.set(words.size());
        case "HYP" -> hyphen(xml.attribute("CONTENT"));
        default -> {}
      }
    }
    if (broken && brokenWord == null) {
      hyphen("-");
    }
  }

  static @Nullable Box box(Xml xml) {
    double x = xml.number("HPOS");
    double y = xml.number("VPOS");
    return Numbers.box(x, y, x + xml.number("WIDTH"), y + xml.number("HEIGHT"));
  }

  List<String> ids() {
    return ids;
  }

  LineDraft draft() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < words.size(); i++) {
      if (i > 0 && (spaceBefore.get(i) || !touchesPrevious(i))) {
        text.append(' ');
      }
      text.append(words.get(i).text());
    }
    return new LineDraft(text.toString(), box, null, words, brokenWord);
  }

  private void string(Xml xml, TypeStyle style) {
    String content = xml.attribute("CONTENT").strip();
    String part = xml.attribute("SUBS_TYPE");
    if (brokenWord != null && part.equals("HypPart2")) {
      // Both halves on one line, as when lines were merged after recognition.
      WordDraft first = words.remove(words.size() - 1);
      spaceBefore.clear(words.size() + 1);
      words.add(
          new WordDraft(
              brokenWord, Box.around(first.box(), box(xml)), first.confidence(), first.style()));
    } else if (!content.isEmpty()) {
      words.add(new WordDraft(content, box(xml), Numbers.fraction(xml.number("WC")), style));
    }
    broken = part.equals("HypPart1") && !content.isEmpty();
    String whole = broken ? xml.attribute("SUBS_CONTENT") : "";
    brokenWord = whole.isBlank() ? null : whole;
  }

  /** Some files print the hyphen in the word too, and some give its code number or a soft one. */
  private void hyphen(String content) {
    if (!words.isEmpty()) {
      WordDraft last = words.get(words.size() - 1);
      if (HYPHENS.indexOf(last.text().charAt(last.text().length() - 1)) < 0) {
        String mark = content.equals("\u2E17") ? content : "-";
        words.set(
            words.size() - 1,
            new WordDraft(last.text() + mark, last.box(), last.confidence(), last.style()));
      }
    }
  }

  /**
   * Whether two strings with no SP between them are one word. Some engines write no SP at all, and
   * others split a word where its type changes, so the absence alone does not tell.
   */
  private boolean touchesPrevious(int i) {
    WordDraft previous = words.get(i - 1);
    WordDraft word = words.get(i);
    boolean finalHyphen = i == words.size() - 1 && HYPHENS.contains(word.text());
    if (finalHyphen
        || (word.text().length() == 1 && CLOSING.contains(word.text()))
        || previous.text().equals("(")) {
      return true;
    }
    return !spaceBefore.isEmpty()
        && previous.box() != null
        && word.box() != null
        && 8L * Math.abs(word.box().x() - previous.box().right()) <= word.box().height();
  }
}
