package org.remblai.ingest.format;

import java.util.HashMap;
import java.util.Map;
import org.remblai.common.page.TypeStyle;

/** The TextStyle elements of an ALTO file, to which a block, a line or a word may refer. */
final class AltoStyles {
  private final Map<String, TypeStyle> byId = new HashMap<>();

  /** Reads the TextStyle at the cursor. */
  void define(Xml xml) {
    byId.put(xml.attribute("ID"), style(xml.number("FONTSIZE"), xml.attribute("FONTSTYLE")));
  }

  /** The style of the element at the cursor, whose own reference replaces its parent's. */
  TypeStyle of(Xml xml, TypeStyle inherited) {
    TypeStyle style = inherited;
    if (!byId.isEmpty()) {
      for (String id : xml.attribute("STYLEREFS").split(" ", -1)) {
        style = byId.getOrDefault(id, style);
      }
    }
    String own = xml.attribute("STYLE");
    return own.isEmpty() ? style : style(0, own).within(style);
  }

  private static TypeStyle style(double size, String names) {
    return new TypeStyle(
        size, names.contains("bold"), names.contains("italic"), names.contains("smallcaps"));
  }
}
