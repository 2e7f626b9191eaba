package org.remblai.ingest.source;

import java.util.Locale;
import java.util.regex.Pattern;

/** The order in which people number pages: page_2 before page_10. */
public final class NaturalOrder {
  private static final Pattern DIGITS = Pattern.compile("0*([0-9]+)");

  private NaturalOrder() {}

  /**
   * A string whose byte order is the natural order of ids, with a folder's pages together. It
   * differs for different ids, and holds no NUL. Keys are stored, so their form may never change.
   */
  public static String key(String id) {
    String lengthsFirst =
        DIGITS
            .matcher(id.toLowerCase(Locale.ROOT).replace('/', '\2'))
            .replaceAll(number -> (1000 + number.group(1).length()) + number.group(1));
    return lengthsFirst + '\1' + id;
  }
}
