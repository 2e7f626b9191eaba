package org.remblai.ingest.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Size;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.Regions.Region;

/** ALTO 1 to 4, and the BnF's and CCS's dialects of it. */
final class AltoReader implements SheetReader {
  private final Xml xml;
  private final List<String> readingOrder = new ArrayList<>();
  private final Map<String, String> labelOfTag = new HashMap<>();
  private final AltoStyles styles = new AltoStyles();
  private Size.LengthUnit unit;
  private @Nullable String image;

  AltoReader(Xml xml) {
    this.xml = xml;
    // The early schemas made the unit optional, and tenths of a millimetre its default.
    unit = xml.namespace().matches(".*ns-v[3-9]#") ? Size.LengthUnit.PIXEL : Size.LengthUnit.MM10;
  }

  @Override
  public @Nullable ParsedSheet next() {
    xml.turnPage();
    while (xml.descendant(0)) {
      switch (xml.name()) {
        case "MeasurementUnit" -> unit = unit(xml.text());
        case "fileName" -> image = xml.text().strip();
        case "ElementRef" -> readingOrder.addAll(ids(xml.attribute("REF")));
        case "OtherTag", "LayoutTag", "StructureTag" ->
            labelOfTag.put(xml.attribute("ID"), xml.attribute("LABEL"));
        case "TextStyle" -> styles.define(xml);
        case "Page" -> {
          return page();
        }
        default -> {}
      }
    }
    return null;
  }

  private static Size.LengthUnit unit(String name) {
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "mm10" -> Size.LengthUnit.MM10;
      case "inch1200" -> Size.LengthUnit.INCH1200;
      default -> Size.LengthUnit.PIXEL;
    };
  }

  private ParsedSheet page() {
    Size size = Numbers.size(xml.number("WIDTH"), xml.number("HEIGHT"), unit);
    Regions regions = new Regions();
    Map<String, String> successors = new LinkedHashMap<>();
    read(new Region("", BlockRole.BODY, List.of(), null), TypeStyle.UNSTATED, regions, successors);
    List<BlockDraft> blocks =
        regions.inOrder(readingOrder.isEmpty() ? chained(successors) : readingOrder);
    if (!readingOrder.isEmpty()) {
      return new ParsedSheet.LaidOut(size, image, blocks, true);
    }
    // The schema lists the margins before the print space.
    blocks.sort(Comparator.comparing(block -> block.role() == BlockRole.FOOTER));
    boolean chained = successors.values().stream().anyMatch(next -> !next.isEmpty());
    List<BlockDraft> marginLast = new ArrayList<>(blocks);
    marginLast.sort(
        Comparator.comparing(
            block -> block.role() == BlockRole.FOOTER || block.labels().contains("RightMargin")));
    return new ParsedSheet.LaidOut(size, image, blocks, chained).rearranged(marginLast);
  }

  private void read(
      Region region, TypeStyle style, Regions regions, Map<String, String> successors) {
    for (int parent = xml.depth(); xml.child(parent); ) {
      switch (xml.name()) {
        case "TextLine" -> {
          AltoLine line = new AltoLine(xml, !readingOrder.isEmpty(), styles, styles.of(xml, style));
          regions.add(region, line.ids(), line.draft());
        }
        case "TextBlock", "ComposedBlock" -> {
          Region block = block(region);
          block.box = AltoLine.box(xml);
          if (xml.name().equals("TextBlock")) {
            successors.put(block.id, xml.attribute("IDNEXT"));
          }
          read(block, styles.of(xml, style), regions, successors);
        }
        case "TopMargin" -> read(margin(BlockRole.HEADER), style, regions, successors);
        case "BottomMargin" -> read(margin(BlockRole.FOOTER), style, regions, successors);
        case "LeftMargin", "RightMargin", "InnerMargin", "OuterMargin" ->
            read(margin(BlockRole.BODY), style, regions, successors);
        default -> read(region, style, regions, successors);
      }
    }
  }

  private Region margin(BlockRole role) {
    return new Region("", role, List.of(xml.name()), null);
  }

  private Region block(Region parent) {
    List<String> labels = new ArrayList<>();
    ids(xml.attribute("TAGREFS")).forEach(tag -> labels.add(labelOfTag.getOrDefault(tag, "")));
    BlockRole role =
        labels.stream().map(Regions::role).max(Comparator.naturalOrder()).orElse(BlockRole.BODY);
    labels.add(xml.attribute("TYPE"));
    return new Region(xml.attribute("ID"), role, labels, parent);
  }

  /** The blocks as IDNEXT links them, each chain standing where its first block does. */
  private static List<String> chained(Map<String, String> successors) {
    if (successors.containsKey("")) {
      return List.of();
    }
    Set<String> followers = new HashSet<>(successors.values());
    Set<String> order = new LinkedHashSet<>();
    for (String first : successors.keySet()) {
      String id = followers.contains(first) ? null : first;
      while (id != null && order.add(id)) {
        id = successors.get(id);
      }
    }
    return List.copyOf(order);
  }

  private static List<String> ids(String list) {
    return list.isBlank() ? List.of() : List.of(list.strip().split(" +"));
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
