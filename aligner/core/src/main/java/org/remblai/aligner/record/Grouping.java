package org.remblai.aligner.record;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.matching.Nearest;

/**
 * Finds merges and splits: a record without a partner joins a pair when their union raises the
 * pair's quality, the greatest rise first. A record in a pair below the threshold is as good as
 * alone, and leaves it to make another pair a hit, if more is gained than lost.
 */
public final class Grouping {
  /** The most pairs that a record tries: those whose other side is the most like it. */
  private static final int NEAREST = 64;

  private static final double ROUNDING = 1e-9;

  /** {@code loose} would turn the pair in {@code slot} from {@code before} into {@code after}. */
  private record Join(
      ComparedRecord loose, boolean isTruth, int slot, Pair before, Pair after, int rank) {
    double rise() {
      return after.quality() - before.quality();
    }
  }

  private final RecordComparison recordComparison;

  /** A pair that was given up leaves null. */
  private final @Nullable Pair[] slots;

  private final Map<ComparedRecord, Integer> slotOf = new HashMap<>();
  private final List<List<ComparedRecord>> suitors = new ArrayList<>();
  private final Set<ComparedRecord> looseTruth = new HashSet<>();
  private final PriorityQueue<Join> joins =
      new PriorityQueue<>(
          Comparator.comparingDouble(Join::rise).reversed().thenComparingInt(Join::rank));
  private int offered;

  private Grouping(RecordComparison recordComparison, List<Pair> pairs) {
    this.recordComparison = recordComparison;
    slots = pairs.toArray(Pair[]::new);
    for (int slot = 0; slot < slots.length; slot++) {
      Pair pair = pairs.get(slot);
      for (ComparedRecord side : List.of(pair.truth(), pair.prediction())) {
        for (ComparedRecord record : side.records()) {
          slotOf.put(record, slot);
        }
      }
      suitors.add(new ArrayList<>());
    }
  }

  public static Alignment of(RecordComparison recordComparison, Alignment oneToOne) {
    List<Pair> pairs = oneToOne.pairs();
    Alignment hits =
        oneToOne.with(pairs.stream().filter(p -> recordComparison.isHit(p.quality())).toList());
    Grouping grouping = new Grouping(recordComparison, pairs);
    grouping.looseTruth.addAll(hits.unpairedTruth());
    grouping.court(hits.unpairedTruth(), true, pairs);
    grouping.court(hits.unpairedPrediction(), false, pairs);
    while (!grouping.joins.isEmpty()) {
      grouping.make(grouping.joins.remove());
    }
    return oneToOne.with(Arrays.stream(grouping.slots).filter(Objects::nonNull).toList());
  }

  /** Offers each loose record of one side to the pairs that leave room for a rise. */
  private void court(List<ComparedRecord> loose, boolean isTruth, List<Pair> pairs) {
    int[] open = IntStream.range(0, pairs.size()).filter(s -> pairs.get(s).quality() < 1).toArray();
    if (open.length <= NEAREST || loose.isEmpty()) {
      loose.forEach(entry -> Arrays.stream(open).forEach(slot -> court(entry, slot)));
      return;
    }
    List<ComparedRecord> others =
        Arrays.stream(open)
            .mapToObj(pairs::get)
            .map(isTruth ? Pair::prediction : Pair::truth)
            .toList();
    Qualities likeness =
        isTruth
            ? new Qualities(recordComparison, loose, others, true)
            : new Qualities(recordComparison, others, loose, false);
    List<int[]> nearest =
        IntStream.range(0, loose.size())
            .parallel()
            .mapToObj(row -> Nearest.columns(likeness, row, NEAREST))
            .toList();
    for (int row = 0; row < loose.size(); row++) {
      for (int column : nearest.get(row)) {
        court(loose.get(row), open[column]);
      }
    }
  }

  private void court(ComparedRecord loose, int slot) {
    suitors.get(slot).add(loose);
    offer(loose, slot);
  }

  private void offer(ComparedRecord loose, int slot) {
    Pair before = slots[slot];
    boolean isTruth = looseTruth.contains(loose);
    if (before == null
        || slotOf.getOrDefault(loose, -1) == slot
        || (isTruth ? before.prediction() : before.truth()).size() > 1) {
      return;
    }
    ComparedRecord side = isTruth ? before.truth() : before.prediction();
    Pair after = paired(recordComparison.unite(side, loose), isTruth, before);
    Pair turned = paired(recordComparison.unite(loose, side), isTruth, before);
    Join join =
        new Join(
            loose,
            isTruth,
            slot,
            before,
            turned.quality() > after.quality() ? turned : after,
            offered++);
    if (join.rise() > ROUNDING) {
      joins.add(join);
    }
  }

  private Pair paired(ComparedRecord union, boolean isTruth, Pair pair) {
    ComparedRecord truth = isTruth ? union : pair.truth();
    ComparedRecord prediction = isTruth ? pair.prediction() : union;
    return new Pair(truth, prediction, recordComparison.quality(truth, prediction));
  }

  private void make(Join join) {
    if (!join.before().equals(slots[join.slot()])) {
      return;
    }
    Integer home = slotOf.get(join.loose());
    Pair left = home == null ? null : slots[home];
    if (home != null && left != null) {
      double gain = join.after().quality() + 2 * join.rise() - 2 * left.quality();
      if (left.isGroup() || !recordComparison.isHit(join.after().quality()) || gain <= ROUNDING) {
        return;
      }
      slots[home] = null;
    }
    slots[join.slot()] = join.after();
    slotOf.put(join.loose(), join.slot());
    suitors.get(join.slot()).forEach(suitor -> offer(suitor, join.slot()));
  }
}
