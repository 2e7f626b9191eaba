package org.remblai.register.monitor;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Fraction;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.outcome.PageState;
import org.remblai.common.signal.FieldSignals;
import org.remblai.common.signal.PageSignals;
import org.remblai.common.signal.SignalKind;

/**
 * Watches one stream of pages, and raises an alert when they change for the worse.
 *
 * <p>Each signal of the page and of each field has its own {@link RankCusum}, against what the
 * stream itself has shown to be normal. The threshold grows with the number of tests, so that all
 * of them together raise a false alert less than once in {@value #PAGES_A_FALSE_ALERT} pages. A
 * change raises one alert: the pages since it began then become the normal ones.
 *
 * <p>Its size does not depend on the number of pages. Its JSON is stored: keep it readable.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
public final class Monitor {
  private static final int PAGES_A_FALSE_ALERT = 5_000;
  private static final int MOST_PATHS = 200;
  private static final int IDS_REMEMBERED = 1_000;
  private static final int EXAMPLES = 3;
  private static final int CHANGES_TOLD = 8;
  private static final List<SignalKind> KINDS = List.of(SignalKind.values());

  /** The signals of the page itself. */
  private final Map<SignalKind, WatchedSignal> ofPage = new LinkedHashMap<>();

  /** Those of each field and list, by its whole path. */
  private final Map<String, Map<SignalKind, WatchedSignal>> ofPaths = new LinkedHashMap<>();

  /** The ids of the last pages, each at its position modulo the size. */
  private final List<String> ids = new ArrayList<>();

  /** The position of the page at hand, or of the next one. */
  private long position;

  /** How many pages have had a prediction since the last alert's change began. */
  private long predicted;

  private @Nullable String recordsPath;

  /** Takes the next page. One that played a part in learning only takes up its position. */
  public Optional<Alert> watch(String page, PageResult result) {
    if (ids.size() < IDS_REMEMBERED) {
      ids.add(page);
    } else {
      ids.set((int) (position % IDS_REMEMBERED), page);
    }
    Optional<Alert> alert = Optional.empty();
    if (result.state() != PageState.LEARNT) {
      add(result);
      alert = test(result.signals());
    }
    position++;
    return alert;
  }

  /** How many pages it has taken. */
  public long pages() {
    return position;
  }

  /** The ids of the last pages that it took, the latest last. */
  public List<String> lastPages(int count) {
    return LongStream.range(position - Math.min(count, ids.size()), position)
        .mapToObj(this::id)
        .toList();
  }

  private void add(PageResult result) {
    PageSignals page = result.signals();
    add(ofPage, SignalKind.FAILED, null, result.state() == PageState.FAILED ? 1.0 : 0.0);
    Fraction quality = result.softF1();
    if (quality != null && quality.denominator() > 0) {
      add(ofPage, SignalKind.SOFT_F1, null, quality.numerator() / quality.denominator());
    }
    if (page == null) {
      return;
    }
    recordsPath = page.recordsPath() == null ? recordsPath : page.recordsPath();
    KINDS.forEach(kind -> add(ofPage, kind, null, page.value(kind)));
    page.lists().keySet().forEach(path -> admit(path, SignalKind.RECORDS));
    page.fields().keySet().forEach(path -> admit(path, SignalKind.FILLED));
    ofPaths.forEach((path, signals) -> add(signals, path, page));
    predicted++;
  }

  private void add(Map<SignalKind, WatchedSignal> signals, String path, PageSignals page) {
    if (signals.containsKey(SignalKind.RECORDS)) {
      add(signals, SignalKind.RECORDS, path, (double) page.lists().getOrDefault(path, 0));
    }
    FieldSignals field = page.fields().get(path);
    if (field != null) {
      KINDS.forEach(kind -> add(signals, kind, path, field.value(kind)));
      // A float holds 24 bits exactly.
      add(signals, SignalKind.SHAPE, path, (double) (field.shape().hashCode() & 0xFFFFFF));
      add(signals, SignalKind.SAME_VALUE, path, (double) field.fingerprint());
    } else if (signals.containsKey(SignalKind.FILLED)) {
      add(signals, SignalKind.FILLED, path, 0.0);
    }
  }

  private void add(
      Map<SignalKind, WatchedSignal> signals,
      SignalKind kind,
      @Nullable String path,
      @Nullable Double value) {
    if (value != null) {
      signals
          .computeIfAbsent(kind, unused -> new WatchedSignal(kind, path))
          .add(position, value.floatValue() + 0f);
    }
  }

  /** Begins to watch a field or list, which was empty on all the pages before. */
  private void admit(String path, SignalKind count) {
    if (ofPaths.size() < MOST_PATHS || ofPaths.containsKey(path)) {
      Map<SignalKind, WatchedSignal> signals =
          ofPaths.computeIfAbsent(path, unused -> new LinkedHashMap<>());
      if (!signals.containsKey(count)) {
        WatchedSignal signal = new WatchedSignal(count, path);
        signal.wasZeroOn(predicted);
        signals.put(count, signal);
      }
    }
  }

  private Optional<Alert> test(@Nullable PageSignals page) {
    List<WatchedSignal> all = new ArrayList<>(ofPage.values());
    ofPaths.values().forEach(signals -> all.addAll(signals.values()));
    double threshold =
        Math.log((double) PAGES_A_FALSE_ALERT * all.stream().mapToInt(WatchedSignal::tests).sum());
    all.forEach(signal -> signal.acceptGoodNews(threshold));
    if (all.stream().noneMatch(signal -> signal.evidence() >= threshold)) {
      return Optional.empty();
    }
    List<WatchedSignal> changed =
        all.stream()
            .filter(signal -> signal.evidence() >= threshold * 0.6)
            .sorted(Comparator.comparingDouble(signal -> -signal.evidence() * clarity(signal)))
            .limit(CHANGES_TOLD)
            .toList();
    WatchedSignal first = changed.get(0);
    long[] starts = changed.stream().mapToLong(WatchedSignal::since).sorted().toArray();
    long since = Math.max(starts[starts.length / 2], position - IDS_REMEMBERED + 1);
    Alert alert =
        Alert.of(
            position,
            id(position),
            since,
            id(since),
            changed.stream().map(signal -> change(signal, page)).toList(),
            first.examples().stream()
                .filter(example -> example >= since)
                .limit(EXAMPLES)
                .map(this::id)
                .toList());
    all.forEach(signal -> signal.relearn(since));
    predicted = Math.min(predicted, position - since + 1);
    return Optional.of(alert);
  }

  /** Among signals that changed together, the one to tell first is that which says most. */
  private static double clarity(WatchedSignal signal) {
    return switch (signal.kind) {
      case FAILED, FILLED -> 1.5;
      case DIGITS, CAPITALS, MARKS, FILLED_FIELDS, CLAIMED_TEXT -> 0.8;
      default -> signal.path == null ? 1 : 1.2;
    };
  }

  private SignalChange change(WatchedSignal signal, @Nullable PageSignals page) {
    FieldSignals field =
        page == null || signal.path == null ? null : page.fields().get(signal.path);
    return new SignalChange(
        signal.kind,
        signal.path == null
            ? null
            : PageSignals.fieldName(signal.path, recordsPath, ofPaths.keySet()),
        rounded(signal.before()),
        rounded(signal.now()),
        signal.kind == SignalKind.SHAPE && field != null ? field.shape() : null);
  }

  private String id(long at) {
    return ids.get((int) (at % IDS_REMEMBERED));
  }

  private static double rounded(double value) {
    return Math.rint(value * 1e4) / 1e4 + 0.0;
  }
}
