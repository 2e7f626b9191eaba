package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.record.ComparedField;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.Matching;
import org.remblai.aligner.record.Pair;
import org.remblai.aligner.record.RecordComparison;

/**
 * Finds which records of several lists are one and the same. The lists are taken in turn, the one
 * that shares most with the others first. A record joins the cluster that holds its exact copy; the
 * rest are assigned to the clusters that are still free, or begin new ones.
 */
final class Clusters {
  /** One record, as each list gave it. */
  static final class Cluster {
    /** By list; null where a list lacks it. */
    final @Nullable ComparedRecord[] members;

    private @Nullable Cluster next;

    private Cluster(int lists) {
      members = new ComparedRecord[lists];
    }

    /** Its most frequent version. */
    private ComparedRecord typical() {
      ComparedRecord best = null;
      int most = 0;
      for (ComparedRecord member : members) {
        int copies = 0;
        for (ComparedRecord other : members) {
          copies +=
              member != null && other != null && member.fingerprint() == other.fingerprint()
                  ? 1
                  : 0;
        }
        if (copies > most) {
          best = member;
          most = copies;
        }
      }
      return requireNonNull(best);
    }
  }

  private final RecordComparison likeness;
  private final int lists;
  private final Cluster head = new Cluster(0);
  private final Map<Long, List<Cluster>> byContent = new HashMap<>();

  private Clusters(RecordComparison likeness, int lists) {
    this.likeness = likeness;
    this.lists = lists;
  }

  /** The clusters, in the order of the page as far as the lists agree on one. */
  static List<Cluster> of(RecordComparison likeness, List<List<ComparedRecord>> lists) {
    Clusters clusters = new Clusters(likeness, lists.size());
    for (int list : mostSharedFirst(lists)) {
      clusters.add(list, lists.get(list));
    }
    return clusters.all();
  }

  /**
   * Pairs the records that are alike enough to be one. A field counts as far as it tells these
   * records apart: a town that they all share is no sign that two of them are one.
   */
  static List<Pair> pair(
      RecordComparison likeness,
      List<ComparedRecord> ours,
      List<ComparedRecord> theirs,
      List<ComparedRecord> page) {
    List<ComparedField> fields = new ArrayList<>();
    for (int f = 0; f < likeness.fields().size(); f++) {
      Set<Long> distinct = new HashSet<>();
      for (ComparedRecord entry : page) {
        distinct.add(entry.value(f).fingerprint());
      }
      ComparedField field = likeness.fields().get(f);
      double weight = field.weight() * Math.max(1, distinct.size());
      fields.add(new ComparedField(field.name(), field.path(), weight, field.comparison()));
    }
    RecordComparison telling =
        new RecordComparison(fields, true, Matching.ASSIGNMENT, likeness.threshold());
    return telling.align(ours, theirs).pairs().stream()
        .filter(pair -> telling.isHit(pair.quality()))
        .toList();
  }

  private static List<Integer> mostSharedFirst(List<List<ComparedRecord>> lists) {
    Map<Long, BitSet> holders = new HashMap<>();
    for (int list = 0; list < lists.size(); list++) {
      for (ComparedRecord entry : lists.get(list)) {
        holders.computeIfAbsent(entry.fingerprint(), unseen -> new BitSet()).set(list);
      }
    }
    int[] shared = new int[lists.size()];
    for (BitSet holding : holders.values()) {
      for (int list = holding.nextSetBit(0); list >= 0; list = holding.nextSetBit(list + 1)) {
        shared[list] += holding.cardinality() - 1;
      }
    }
    return IntStream.range(0, lists.size())
        .boxed()
        .sorted(
            Comparator.<Integer>comparingInt(list -> -shared[list])
                .thenComparingInt(list -> lists.get(list).size()))
        .toList();
  }

  private void add(int list, List<ComparedRecord> entries) {
    IdentityHashMap<ComparedRecord, Cluster> homes = new IdentityHashMap<>();
    List<ComparedRecord> loose = new ArrayList<>();
    for (ComparedRecord entry : entries) {
      Cluster home = freeCopy(entry, list);
      if (home == null) {
        loose.add(entry);
      } else {
        home.members[list] = entry;
        homes.put(entry, home);
      }
    }
    IdentityHashMap<ComparedRecord, Cluster> free = new IdentityHashMap<>();
    List<ComparedRecord> typical = new ArrayList<>();
    for (Cluster cluster : loose.isEmpty() ? List.<Cluster>of() : all()) {
      if (cluster.members[list] == null) {
        ComparedRecord entry = cluster.typical();
        typical.add(entry);
        free.put(entry, cluster);
      }
    }
    if (!typical.isEmpty()) {
      for (Pair pair : pair(likeness, likeness.arranged(typical), loose, entries)) {
        homes.put(
            pair.prediction(),
            join(requireNonNull(free.get(pair.truth())), list, pair.prediction()));
      }
    }
    Cluster before = head;
    for (ComparedRecord entry :
        entries.stream().sorted(Comparator.comparingInt(ComparedRecord::index)).toList()) {
      Cluster home = homes.get(entry);
      if (home == null) {
        home = join(new Cluster(lists), list, entry);
        home.next = before.next;
        before.next = home;
      }
      before = home;
    }
  }

  private @Nullable Cluster freeCopy(ComparedRecord entry, int list) {
    for (Cluster cluster : byContent.getOrDefault(entry.fingerprint(), List.of())) {
      if (cluster.members[list] == null) {
        return cluster;
      }
    }
    return null;
  }

  private Cluster join(Cluster cluster, int list, ComparedRecord entry) {
    cluster.members[list] = entry;
    byContent.computeIfAbsent(entry.fingerprint(), unseen -> new ArrayList<>(1)).add(cluster);
    return cluster;
  }

  private List<Cluster> all() {
    List<Cluster> all = new ArrayList<>();
    for (Cluster cluster = head.next; cluster != null; cluster = cluster.next) {
      all.add(cluster);
    }
    return all;
  }
}
