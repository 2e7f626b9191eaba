package org.remblai.ingest.replacement;

import java.util.regex.Pattern;

/**
 * A page's id is its file's name without the ending. Where the ending names a format, as in 1.txt
 * and 1.xml, two files are readings of one page. Otherwise, as in scan.001 and scan.002, they are
 * two pages that cannot both have the id.
 */
public final class FileEndings {
  private static final Pattern FORMAT =
      Pattern.compile("(?i)te?xt|md|ocr|xml|alto|page|abbyy|mets|hocr|x?html?|json|pdf|zip");

  private FileEndings() {}

  /** Whether the two names differ by endings of which neither names a format. */
  public static boolean clash(String one, String other) {
    String first = ending(one);
    String second = ending(other);
    return !first.equals(second)
        && !FORMAT.matcher(first).matches()
        && !FORMAT.matcher(second).matches();
  }

  private static String ending(String name) {
    int dot = name.lastIndexOf('.');
    return dot > name.lastIndexOf('/') + 1 ? name.substring(dot + 1) : "";
  }
}
