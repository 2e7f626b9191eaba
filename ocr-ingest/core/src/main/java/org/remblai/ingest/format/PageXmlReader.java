package org.remblai.ingest.format;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.Size;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;
import org.remblai.ingest.format.Regions.Region;

/** PRImA's PAGE XML, in which a region, a line, a word and a glyph may each repeat the text. */
final class PageXmlReader implements SheetReader {
  private static final Pattern CUSTOM_TYPE =
      Pattern.compile("structure *\\{[^}]*?type:([^;}\\s]+)");
  private static final Pattern CUSTOM_INDEX = Pattern.compile("readingOrder *\\{ *index:(\\d+)");
  private static final Pattern POINT_SEPARATOR = Pattern.compile("[\\s,]+");

  private final Xml xml;
  private int tables;

  /** A value with its {@code index}; NaN, where it has none, sorts last. */
  private record Indexed<T>(double index, T value) {
    static <T> List<T> sorted(List<Indexed<T>> all) {
      return all.stream()
          .sorted(Comparator.comparingDouble(Indexed::index))
          .map(Indexed::value)
          .toList();
    }
  }

  /** One reading of an element. */
  private record Equiv(String text, @Nullable Integer confidence) {}

  /** A line, a word or a glyph, with those of the next level down. */
  private record Piece(WordDraft own, List<WordDraft> parts) {}

  PageXmlReader(Xml xml) {
    this.xml = xml;
  }

  @Override
  public @Nullable ParsedSheet next() {
    xml.turnPage();
    while (xml.descendant(0)) {
      if (xml.name().equals("Page")) {
        return page();
      }
    }
    return null;
  }

  private ParsedSheet page() {
    Size size =
        Numbers.size(xml.number("imageWidth"), xml.number("imageHeight"), Size.LengthUnit.PIXEL);
    String image = xml.attribute("imageFilename");
    Regions regions = new Regions();
    tables = 0;
    List<String> order = List.of();
    for (int page = xml.depth(); xml.child(page); ) {
      if (xml.name().equals("ReadingOrder")) {
        order = order();
      } else if (isRegion()) {
        region(null, regions);
      }
    }
    return new ParsedSheet.LaidOut(
        size,
        image.isEmpty() ? null : image,
        regions.inOrder(order),
        order.stream().anyMatch(id -> !id.isEmpty()));
  }

  /** A group's own region comes last, so that what the group leaves out follows its members. */
  private List<String> order() {
    String own = xml.attribute("regionRef");
    List<Indexed<List<String>>> members = new ArrayList<>();
    for (int group = xml.depth(); xml.child(group); ) {
      members.add(new Indexed<>(xml.number("index"), order()));
    }
    List<String> ids = new ArrayList<>();
    Indexed.sorted(members).forEach(ids::addAll);
    ids.add(own);
    return ids;
  }

  /** Transkribus writes a table's cells under a name of its own. */
  private boolean isRegion() {
    return xml.name().endsWith("Region") || xml.name().equals("TableCell");
  }

  private void region(@Nullable Region parent, Regions regions) {
    String type = xml.attribute("type");
    String customType = custom(CUSTOM_TYPE);
    BlockRole role = Regions.role(type.isEmpty() ? customType : type);
    String kind =
        xml.name().replaceFirst("TextRegion|TableCell|Region", "").toLowerCase(Locale.ROOT);
    Region region = new Region(xml.attribute("id"), role, List.of(type, customType, kind), parent);
    if (xml.name().equals("TableRegion")) {
      region.table = ++tables;
      region.cell = null;
    } else if (xml.name().equals("TableCell")) {
      region.cell = cell(region, "row", "col");
    }
    boolean downwards = xml.attribute("textLineOrder").equals("top-to-bottom");
    int linesBefore = regions.size();
    List<Indexed<LineDraft>> lines = new ArrayList<>();
    List<Indexed<Equiv>> equivs = new ArrayList<>();
    for (int depth = xml.depth(); xml.child(depth); ) {
      if (isRegion()) {
        region(region, regions);
      } else if (xml.name().equals("Coords")) {
        region.box = coords();
      } else if (xml.name().equals("Roles")) {
        for (int roles = xml.depth(); xml.child(roles); ) {
          region.cell = cell(region, "rowIndex", "columnIndex");
        }
      } else if (xml.name().equals("TextEquiv")) {
        equivs.add(equiv());
      } else if (xml.name().equals("TextLine")) {
        String index = xml.attribute("index");
        lines.add(
            new Indexed<>(Numbers.parse(index.isEmpty() ? custom(CUSTOM_INDEX) : index), line()));
      }
    }
    List<String> ownText = best(equivs).text().lines().map(String::strip).toList();
    inOrder(lines, ownText, downwards).forEach(line -> regions.add(region, List.of(), line));
    if (regions.size() == linesBefore) {
      ownText.forEach(
          text -> regions.add(region, List.of(), new LineDraft(text, region.box, List.of())));
    }
  }

  /**
   * Reads Transkribus's TableCell or the schema's TableCellRole, which name a place differently.
   */
  private @Nullable TableCell cell(Region region, String row, String column) {
    boolean header = xml.flag("header") || region.role == BlockRole.HEADER;
    return region.table == 0
        ? null
        : CellGrid.at(
            region.table,
            xml.number(row),
            xml.number(column),
            xml.number("rowSpan"),
            xml.number("colSpan"),
            header);
  }

  /**
   * Editors save lines in the order in which they were drawn. Their true order is in their indices,
   * or else in the region's own text, or else in the direction that the region states.
   */
  private static List<LineDraft> inOrder(
      List<Indexed<LineDraft>> indexed, List<String> regionText, boolean downwards) {
    List<LineDraft> lines = new ArrayList<>(Indexed.sorted(indexed));
    if (indexed.stream().anyMatch(line -> !Double.isNaN(line.index()))) {
      return lines;
    }
    Map<String, Integer> places = new HashMap<>();
    regionText.forEach(text -> places.putIfAbsent(text, places.size()));
    if (places.size() == lines.size()
        && lines.stream().allMatch(line -> places.containsKey(line.text().strip()))) {
      lines.sort(Comparator.comparing(line -> places.getOrDefault(line.text().strip(), 0)));
    } else if (downwards && lines.stream().allMatch(line -> line.box() != null)) {
      lines.sort(Comparator.comparing(line -> requireNonNull(line.box()).y()));
    }
    return lines;
  }

  private LineDraft line() {
    String custom = xml.attribute("custom");
    Piece line = piece(" ");
    WordDraft own = line.own();
    List<WordDraft> words =
        line.parts().isEmpty()
            ? PageXmlStyles.words(own.text(), own.style(), custom)
            : line.parts().stream().map(word -> word.within(own.style())).toList();
    return new LineDraft(own.text(), own.box(), own.confidence(), words, null);
  }

  /** With no text of its own, an element has that of its parts, with {@code separator} between. */
  private Piece piece(String separator) {
    Box box = null;
    TypeStyle style = TypeStyle.UNSTATED;
    List<Indexed<Equiv>> equivs = new ArrayList<>();
    List<WordDraft> parts = new ArrayList<>();
    for (int depth = xml.depth(); xml.child(depth); ) {
      switch (xml.name()) {
        case "Coords" -> box = coords();
        case "TextEquiv" -> equivs.add(equiv());
        case "TextStyle" -> style = PageXmlStyles.stated(xml);
        case "Word", "Glyph" -> parts.add(piece("").own());
        default -> {}
      }
    }
    Equiv best = best(equivs);
    String text =
        best.text().isBlank()
            ? parts.stream().map(WordDraft::text).collect(Collectors.joining(separator))
            : best.text();
    return new Piece(new WordDraft(text, box, best.confidence(), style), parts);
  }

  private Indexed<Equiv> equiv() {
    double index = xml.number("index");
    Integer confidence = Numbers.fraction(xml.number("conf"));
    String text = "";
    for (int depth = xml.depth(); xml.child(depth); ) {
      boolean preferred = xml.name().equals("Unicode");
      String given = xml.text();
      text = text.isBlank() || (preferred && !given.isBlank()) ? given : text;
    }
    return new Indexed<>(index, new Equiv(text, confidence));
  }

  private static Equiv best(List<Indexed<Equiv>> equivs) {
    return equivs.isEmpty() ? new Equiv("", null) : Indexed.sorted(equivs).get(0);
  }

  /** The box round a polygon, which before 2013 was a list of Point elements. */
  private @Nullable Box coords() {
    double[] numbers =
        POINT_SEPARATOR
            .splitAsStream(xml.attribute("points").strip())
            .mapToDouble(Numbers::parse)
            .toArray();
    Box box = null;
    for (int i = 0; i + 1 < numbers.length; i += 2) {
      box = Box.around(box, point(numbers[i], numbers[i + 1]));
    }
    for (int depth = xml.depth(); xml.child(depth); ) {
      box = Box.around(box, point(xml.number("x"), xml.number("y")));
    }
    return box;
  }

  private static @Nullable Box point(double x, double y) {
    return Numbers.box(x, y, x, y);
  }

  private String custom(Pattern property) {
    Matcher found = property.matcher(xml.attribute("custom"));
    return found.find() ? found.group(1) : "";
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
