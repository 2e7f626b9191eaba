package org.remblai.register.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.estimate.ExpectedPage;
import org.remblai.assessment.estimate.QualityModel;
import org.remblai.assessment.estimate.WorstPages;
import org.remblai.common.measure.Fraction;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.outcome.PageState;
import org.remblai.common.signal.FieldSignals;
import org.remblai.common.signal.PageSignals;
import org.remblai.common.signal.SignalKind;
import org.remblai.register.monitor.RunAlert;

/**
 * The last pages of a run in their order of arrival: the recent ones against those before them.
 *
 * @param recent how many pages count as recent, and {@code earlier} how many before them are shown
 * @param levels the qualities and the signals of whole pages
 * @param fields each field's fill rate
 * @param worst among the recent pages without truth
 */
public record StreamView(
    int recent,
    int earlier,
    StreamChart chart,
    List<Level> levels,
    List<Level> fields,
    List<ExpectedPage> worst) {

  /** How many pages to give to {@link #of}. */
  public static final int PAGES = 300;

  private static final int RECENT = 25;
  private static final int FEWEST = 10;
  private static final int WORST = 5;
  private static final int MOST_FIELDS = 40;

  private static final List<SignalKind> SIGNALS =
      List.of(
          SignalKind.CONFIDENCE,
          SignalKind.AGREEMENT,
          SignalKind.GROUNDING,
          SignalKind.CLAIMED_TEXT,
          SignalKind.OCR_CONFIDENCE,
          SignalKind.VALID);

  /** A page at its position in the stream. */
  public record StreamPage(long position, String id, PageResult result) {
    @Nullable Double quality() {
      Fraction known = result.softF1();
      return known == null || known.denominator() == 0
          ? null
          : known.numerator() / known.denominator();
    }

    @Nullable Double signal(Function<PageSignals, @Nullable Double> which) {
      return result.signals() == null ? null : which.apply(result.signals());
    }
  }

  /** The mean of a share over the earlier and the recent pages; null where none of them has it. */
  public record Level(String name, @Nullable Double earlier, @Nullable Double recent) {
    private static final double MARKED = 0.15;

    public @Nullable Double change() {
      return earlier == null || recent == null ? null : recent - earlier;
    }

    public boolean fell() {
      return earlier != null && recent != null && earlier - recent >= MARKED;
    }
  }

  /** The view; null for too few pages to show a trend. */
  public static @Nullable StreamView of(
      List<StreamPage> last, QualityModel model, List<RunAlert> alerts) {
    List<StreamPage> pages =
        last.stream().filter(page -> page.result().state() != PageState.LEARNT).toList();
    if (pages.size() < FEWEST) {
      return null;
    }
    int recent = Math.min(RECENT, pages.size() / 2);
    int earlier = pages.size() - recent;
    Function<StreamPage, @Nullable Double> expected =
        page ->
            page.result().signals() == null && page.result().state() != PageState.FAILED
                ? null
                : model.expect(page.id(), page.result().signals()).expected();
    List<Level> levels = new ArrayList<>();
    levels.add(level("True quality, where there is truth", pages, earlier, StreamPage::quality));
    if (model.fitted()) {
      levels.add(level("Expected quality", pages, earlier, expected));
    }
    for (SignalKind kind : SIGNALS) {
      levels.add(level(title(kind), pages, earlier, page -> page.signal(all -> all.value(kind))));
    }
    levels.removeIf(level -> level.earlier() == null && level.recent() == null);
    List<String> paths = paths(pages);
    WorstPages worst = new WorstPages(model, WORST);
    pages.subList(earlier, pages.size()).stream()
        .filter(page -> page.result().state() == PageState.WITHOUT_TRUTH)
        .filter(page -> page.result().signals() != null)
        .forEach(page -> worst.offer(page.id(), page.result().signals()));
    return new StreamView(
        recent,
        earlier,
        model.fitted()
            ? StreamChart.of("expected quality", pages, recent, expected, alerts)
            : StreamChart.of(
                "share of fields filled",
                pages,
                recent,
                page ->
                    page.signal(
                        all ->
                            paths.stream()
                                .mapToDouble(path -> filled(all, path))
                                .average()
                                .orElse(0)),
                alerts),
        levels,
        paths.stream()
            .map(
                path ->
                    level(
                        name(path, paths, pages),
                        pages,
                        earlier,
                        page -> page.signal(all -> filled(all, path))))
            .toList(),
        worst.pages());
  }

  private static Level level(
      String name,
      List<StreamPage> pages,
      int earlier,
      Function<StreamPage, @Nullable Double> value) {
    return new Level(
        name,
        mean(pages.subList(0, earlier), value),
        mean(pages.subList(earlier, pages.size()), value));
  }

  static @Nullable Double mean(
      List<StreamPage> pages, Function<StreamPage, @Nullable Double> value) {
    OptionalDouble mean =
        pages.stream().map(value).filter(Objects::nonNull).mapToDouble(one -> one).average();
    return mean.isPresent() ? mean.getAsDouble() : null;
  }

  private static List<String> paths(List<StreamPage> pages) {
    return signals(pages)
        .flatMap(page -> page.fields().keySet().stream())
        .distinct()
        .limit(MOST_FIELDS)
        .sorted()
        .toList();
  }

  private static String name(String path, List<String> paths, List<StreamPage> pages) {
    String records =
        signals(pages)
            .map(PageSignals::recordsPath)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return Objects.requireNonNullElse(PageSignals.fieldName(path, records, paths), path);
  }

  private static Stream<PageSignals> signals(List<StreamPage> pages) {
    return pages.stream().flatMap(page -> Stream.ofNullable(page.result().signals()));
  }

  private static double filled(PageSignals page, String path) {
    FieldSignals field = page.fields().get(path);
    return field == null ? 0 : field.filled();
  }

  private static String title(SignalKind kind) {
    return StringUtils.capitalize(kind.words().replaceFirst("^the (share of )?(the )?", ""));
  }
}
