package org.remblai.cli.terminal;

import java.util.Locale;

/** Small figures as people say them. */
public final class Words {
  private Words() {}

  /** "1 page", "3 pages". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  public static String time(long seconds) {
    if (seconds < 120) {
      return seconds + " s";
    }
    if (seconds < 7200) {
      return seconds / 60 + " min";
    }
    return seconds < 172_800 ? seconds / 3600 + " h" : seconds / 86_400 + " days";
  }

  /** A rate, by the second when that reads well and by the hour when it does not. */
  public static String rate(double pagesPerSecond) {
    return pagesPerSecond >= 1
        ? String.format(Locale.ROOT, "%.0f pages/s", pagesPerSecond)
        : String.format(Locale.ROOT, "%.0f pages/h", pagesPerSecond * 3600);
  }

  /** Text that Markdown shows as it stands, and that mentions and links to nobody. */
  public static String markdown(String text) {
    return printable(text)
        .replaceAll("[\\\\`*\\[\\]<>|&~$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})", "\\\\$0")
        .replaceAll("@|#(?=\\d+\\b)|:(?=//)|www(?=\\.)", "$0&#8288;");
  }

  /** Users' text with its control characters blanked, lest they drive the terminal. */
  public static String printable(Object text) {
    return text.toString().replaceAll("\\p{Cc}", " ");
  }
}
