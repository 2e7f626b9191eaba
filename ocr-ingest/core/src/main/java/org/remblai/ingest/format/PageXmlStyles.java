package org.remblai.ingest.format;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** Type in PAGE XML: the schema's TextStyle, and the ranges that Transkribus puts in custom. */
final class PageXmlStyles {
  private static final Pattern RANGE = Pattern.compile("textStyle *\\{([^}]*)");
  private static final Pattern WORD = Pattern.compile("\\S+");

  private record StyledRange(double from, double to, TypeStyle style) {}

  private PageXmlStyles() {}

  /** Reads the TextStyle at the cursor. */
  static TypeStyle stated(Xml xml) {
    return new TypeStyle(
        xml.number("fontSize"), xml.flag("bold"), xml.flag("italic"), xml.flag("smallCaps"));
  }

  /** The words of a line that lists none but states its type, each in that of its first letter. */
  static List<WordDraft> words(String text, TypeStyle ofLine, String custom) {
    List<StyledRange> ranges = RANGE.matcher(custom).results().map(PageXmlStyles::range).toList();
    if (ranges.isEmpty() && ofLine.equals(TypeStyle.UNSTATED)) {
      return List.of();
    }
    return WORD.matcher(text)
        .results()
        .map(
            word ->
                new WordDraft(
                    word.group(),
                    null,
                    null,
                    ranges.stream()
                        .filter(range -> range.from() <= word.start() && word.start() < range.to())
                        .map(StyledRange::style)
                        .reduce(ofLine, (outer, inner) -> inner.within(outer))))
        .toList();
  }

  private static StyledRange range(MatchResult found) {
    String properties = found.group(1).replace(" ", "");
    double from = number(properties, "offset");
    return new StyledRange(
        from,
        from + number(properties, "length"),
        new TypeStyle(
            number(properties, "fontSize"),
            properties.contains("bold:true"),
            properties.contains("italic:true"),
            properties.contains("smallCaps:true")));
  }

  private static double number(String properties, String key) {
    Matcher found = Pattern.compile(key + ":([\\d.]+)").matcher(properties);
    return Numbers.parse(found.find() ? found.group(1) : "");
  }
}
