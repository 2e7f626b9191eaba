package org.remblai.cli.extract;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.remblai.cli.terminal.Words;

/** Sums up the problems of many pages by kind, with the first of each as its example. */
final class ProblemSummary {
  private static final int MOST_KINDS = 10;

  /** What differs between problems of one kind: quoted text, and numbers. */
  private static final Pattern PARTICULARS = Pattern.compile("\".*\"|\\d+", Pattern.DOTALL);

  private static final class Kind {
    final String example;
    int count;
    int pages;
    String lastPage = "";

    Kind(String example) {
      this.example = example;
    }
  }

  private final Map<String, Kind> kinds = new LinkedHashMap<>();

  private int pages;
  private String lastPage = "";

  /** How many pages had any. */
  int pages() {
    return pages;
  }

  /** The problems of a page must come together. */
  void add(String page, String problem) {
    pages += page.equals(lastPage) ? 0 : 1;
    lastPage = page;
    Kind kind =
        kinds.computeIfAbsent(
            PARTICULARS.matcher(problem).replaceAll(""),
            unused -> new Kind("page " + page + ": " + problem));
    kind.count++;
    kind.pages += page.equals(kind.lastPage) ? 0 : 1;
    kind.lastPage = page;
  }

  /** The commonest kinds first. */
  void print(PrintWriter err) {
    List<Kind> commonest =
        kinds.values().stream().sorted(Comparator.comparingInt(kind -> -kind.count)).toList();
    for (Kind kind : commonest.subList(0, Math.min(MOST_KINDS, commonest.size()))) {
      err.println(
          Words.printable(kind.example)
              + (kind.count == 1
                  ? ""
                  : " (%d like it, on %s)".formatted(kind.count, Words.count(kind.pages, "page"))));
    }
    if (commonest.size() > MOST_KINDS) {
      err.println(
          "and "
              + commonest.stream().skip(MOST_KINDS).mapToInt(kind -> kind.count).sum()
              + " of other kinds");
    }
  }
}
