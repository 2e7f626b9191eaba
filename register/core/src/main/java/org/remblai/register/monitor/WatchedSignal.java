package org.remblai.register.monitor;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.signal.SignalKind;

/** One signal of a run: what is normal for it, its last values, and a test in each direction. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class WatchedSignal {
  private static final int RECENT = 40;

  /**
   * The signal's value on the page at some position.
   *
   * @param rank its place among the normal values then, from 0 to 1
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"position", "value", "rank"})
  record Sighting(long position, float value, float rank) {}

  final SignalKind kind;

  /** The whole path of a field or list; null for a signal of the page. */
  final @Nullable String path;

  private final ArrayDeque<Sighting> recent = new ArrayDeque<>();
  private NormalValues normal = new NormalValues();

  /** What was normal until the last alert, to which the signal may return. */
  private @Nullable NormalValues former;

  private RankCusum worse = new RankCusum();

  /** Tests the other direction, which is also for the worse where the signal has no good one. */
  private RankCusum opposite = new RankCusum();

  @JsonCreator
  WatchedSignal(
      @JsonProperty("kind") SignalKind kind, @JsonProperty("path") @Nullable String path) {
    this.kind = kind;
    this.path = path;
  }

  /** For a signal that appears late, and so was 0 on all the pages before. */
  void wasZeroOn(long pages) {
    normal.learn(0, pages);
  }

  void add(long position, float value) {
    NormalValues.Rank rank = rank(normal, recent.isEmpty() ? Float.NaN : last(), value);
    worse.add(position, rank);
    if (!categorical()) {
      opposite.add(position, rank.reversed());
    }
    normal.learn(value, 1);
    recent.addLast(new Sighting(position, value, (float) (rank.from() + rank.to()) / 2));
    if (recent.size() > RECENT) {
      recent.removeFirst();
    }
  }

  /** How many tests of this signal can raise an alert. */
  int tests() {
    return RankCusum.BET_COUNT * (kind.worse() == SignalKind.Worse.EITHER ? 2 : 1);
  }

  /** The logarithm of the odds of a change for the worse. */
  double evidence() {
    return alarming().evidence();
  }

  /** The position at which that change seems to begin. */
  long since() {
    return since(alarming());
  }

  /**
   * A test's own start is often early, after a run of bad luck. The stretch of last pages whose
   * ranks are furthest from chance places the change better, unless it is older than them all.
   */
  private long since(RankCusum test) {
    long since = test.since();
    double best = 0;
    double sum = 0;
    int count = 0;
    for (Iterator<Sighting> back = recent.descendingIterator(); back.hasNext(); ) {
      Sighting sighting = back.next();
      if (sighting.position() < test.since()) {
        break;
      }
      sum -= Math.log(test == worse ? sighting.rank() : 1 - sighting.rank());
      count++;
      // The likelihood ratio for an exponential variable, which by chance has a mean of 1.
      double fit = sum > count ? sum - count - count * Math.log(sum / count) : 0;
      if (fit > best) {
        best = fit;
        since = count == RECENT ? test.since() : sighting.position();
      }
    }
    return since;
  }

  /**
   * Takes as normal, with no alert, a signal that has got better or gone back to what it was before
   * the last alert. A second fall is then seen as soon as the first was.
   */
  void acceptGoodNews(double threshold) {
    if (kind.worse() != SignalKind.Worse.EITHER && opposite.evidence() >= threshold) {
      relearn(since(opposite));
      former = null;
    } else if (evidence() >= threshold && former != null && returnedTo(former, threshold)) {
      normal = former;
      former = null;
      valuesSince(since()).forEach(sighting -> normal.learn(sighting.value(), 1));
      restartFrom(since());
    }
  }

  /** From now on, the pages since this position are the normal ones. */
  void relearn(long since) {
    NormalValues before = normal;
    normal = new NormalValues();
    for (Sighting sighting : valuesSince(since)) {
      before.learn(sighting.value(), -1);
      normal.learn(sighting.value(), 1);
    }
    former = before;
    restartFrom(since);
  }

  /**
   * The mean before the change; for a shape or a repeated value, the share of pages that had it.
   */
  double before() {
    // The normal values include those since the change.
    int changed = valuesSince(since()).size();
    double sum = categorical() ? (double) normal.count(last()) : normal.sum();
    double before = (sum - now() * changed) / (double) Math.max(1, normal.size() - changed);
    return categorical() ? Math.max(0, before) : before;
  }

  /** The same since the change. */
  double now() {
    return valuesSince(since()).stream().mapToDouble(this::level).average().orElse(0);
  }

  /** The positions of the pages since the change, those that show it best first. */
  List<Long> examples() {
    double direction = Math.signum(before() - now());
    return valuesSince(since()).stream()
        .sorted(Comparator.comparingDouble(sighting -> direction * level(sighting)))
        .map(Sighting::position)
        .toList();
  }

  private boolean returnedTo(NormalValues earlier, double threshold) {
    if (kind.worse() != SignalKind.Worse.EITHER && kind != SignalKind.SHAPE) {
      return false;
    }
    RankCusum one = new RankCusum();
    RankCusum other = new RankCusum();
    for (Sighting sighting : valuesSince(since())) {
      NormalValues.Rank rank = rank(earlier, Float.NaN, sighting.value());
      one.add(sighting.position(), rank);
      other.add(sighting.position(), rank.reversed());
    }
    return Math.max(one.evidence(), categorical() ? 0 : other.evidence()) < threshold / 3;
  }

  private NormalValues.Rank rank(NormalValues among, float last, float value) {
    return switch (kind) {
      case SHAPE -> among.byRarity(value);
      case SAME_VALUE -> among.byRepetition(last, value);
      default ->
          kind.worse() == SignalKind.Worse.HIGHER
              ? among.bySize(value).reversed()
              : among.bySize(value);
    };
  }

  private RankCusum alarming() {
    return kind.worse() == SignalKind.Worse.EITHER && opposite.evidence() > worse.evidence()
        ? opposite
        : worse;
  }

  /** Starts the tests afresh. The recent values are then all among the normal ones. */
  private void restartFrom(long position) {
    recent.removeIf(sighting -> sighting.position() < position);
    worse = new RankCusum();
    opposite = new RankCusum();
  }

  private List<Sighting> valuesSince(long position) {
    return recent.stream().filter(sighting -> sighting.position() >= position).toList();
  }

  private double level(Sighting sighting) {
    return !categorical() ? sighting.value() : sighting.value() == last() ? 1 : 0;
  }

  private float last() {
    return recent.getLast().value();
  }

  private boolean categorical() {
    return kind == SignalKind.SHAPE || kind == SignalKind.SAME_VALUE;
  }
}
