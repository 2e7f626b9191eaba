package org.remblai.ingest.protocol;

import java.util.regex.Pattern;
import org.remblai.common.failure.BadInputException;

/** What a collection, a page or a system may be called. */
public final class Names {
  private static final int LONGEST_NAME = 200;
  private static final int LONGEST_ID = 500;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]");

  private Names() {}

  /** A collection's name is one segment of a URL. */
  public static String collection(String name) {
    if (name.contains("/") || name.equals(".") || name.equals("..")) {
      throw new BadInputException(
          "\"" + name + "\" cannot name a collection; give a name that is not a path");
    }
    return checked("collection name", name, LONGEST_NAME);
  }

  public static String system(String name) {
    return checked("system name", name, LONGEST_NAME);
  }

  public static String page(String id) {
    return checked("page id", id, LONGEST_ID);
  }

  private static String checked(String what, String name, int longest) {
    if (name.isBlank() || name.length() > longest || UNPRINTABLE.matcher(name).find()) {
      String shown =
          UNPRINTABLE.matcher(name.substring(0, Math.min(name.length(), 60))).replaceAll("?");
      throw new BadInputException(
          "\"%s\" is no %s; use 1 to %d printable characters".formatted(shown, what, longest));
    }
    return name;
  }
}
