package org.remblai.register.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.remblai.assessment.report.PageReport;
import org.remblai.common.digest.Sha256;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.measure.Difference;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.Scope;

/** A measurement and its worst pages as one file, which needs no server and loads nothing. */
public final class HtmlReport {
  private static final int PAGES = 100;
  private static final int ROWS = 1000;

  /**
   * A figure of a second system on the same pages, and this one's gain over it.
   *
   * @param name the metric, with its field if it has one
   */
  public record BaselineRow(
      String system, String name, String metric, Measure figure, Difference gain) {}

  private record Kept(String id, PageReport report) {}

  private final NavigableSet<Kept> worst =
      new TreeSet<>(
          Comparator.comparingDouble((Kept page) -> page.report().result().rank())
              .thenComparing(Kept::id));
  private long pages;

  /** Takes a page, in any order and on any thread. */
  public synchronized void add(String id, PageReport report) {
    pages++;
    worst.add(new Kept(id, report));
    if (worst.size() > PAGES) {
      worst.pollLast();
    }
  }

  /**
   * Writes the report.
   *
   * @param baseline empty when there is none
   */
  public synchronized void write(
      Path file, String collection, Scope scope, Figures figures, List<BaselineRow> baseline) {
    List<PageListItem> lines = new ArrayList<>();
    List<Html> views = new ArrayList<>();
    for (Kept page : worst) {
      lines.add(new PageListItem(page.id(), "#page-" + lines.size(), page.report().result()));
      PageView view = PageView.of(page.id(), page.report(), scope.instrument(), 0, ROWS);
      views.add(Templates.render("page", Map.of("page", view, "link", "")));
    }
    String style =
        asset("remblai.css") + asset("figures.css") + asset("page.css") + asset("report.css");
    String script = asset("page.js");
    Html report =
        Templates.render(
            "report",
            Map.of(
                "summary",
                new Summary(scope, figures, false),
                "pages",
                lines,
                "collection",
                collection,
                "date",
                LocalDate.now(ZoneId.systemDefault()).toString(),
                "baseline",
                baseline,
                "total",
                pages,
                "views",
                views,
                "style",
                new Html(style),
                "script",
                new Html(script),
                "policy",
                "default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s"
                    .formatted(hash(style), hash(script))));
    try {
      // A lone surrogate, which JSON can hold, becomes a question mark here and fails no report.
      Files.write(file, report.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw BadInputException.of(file, e);
    }
  }

  /** A browser reads CRLF as LF before it takes the hash. */
  private static String asset(String name) {
    return Resources.asset(name).orElseThrow().replace("\r\n", "\n");
  }

  private static String hash(String inline) {
    return "'sha256-"
        + Base64.getEncoder().encodeToString(Sha256.start().digest(inline.getBytes(UTF_8)))
        + "'";
  }
}
