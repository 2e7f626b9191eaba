package org.remblai.ingest.withdrawal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.remblai.ingest.store.Run;
import org.remblai.ingest.store.StoredSet;
import org.remblai.service.sql.Sql;

/**
 * Which collections use each document set. An import, or truth from an earlier release, is stored
 * once however many collections have it.
 *
 * @param needed the sets of truth, of runs that are open or paused, and of each system's last
 *     stream
 */
record SetOwners(Map<Long, Set<String>> collections, Set<Long> needed) {
  private record Owned(long setId, String collection, boolean needed) {}

  static SetOwners read(Sql sql) {
    SetOwners owners = new SetOwners(new HashMap<>(), new HashSet<>());
    sql.forEach(
        """
        select set_id, collection, true as needed from truth_version
        union select set_id, collection, set_id = max(set_id) over (partition by collection, system) from stream
        """,
        Owned.class,
        owners::add);
    for (Run run : Run.<Run>listAll()) {
      Stream.concat(Stream.ofNullable(run.asked().imported()), run.panelImports().values().stream())
          .flatMap(digest -> StoredSet.withDigest(digest).stream())
          .forEach(set -> owners.add(new Owned(set.id, run.collection, run.state.live())));
      if (run.importSet != null) {
        owners.add(new Owned(run.importSet, run.collection, run.state.live()));
      }
    }
    return owners;
  }

  List<Long> setsOf(String collection) {
    return collections.keySet().stream().filter(set -> users(set).contains(collection)).toList();
  }

  Set<String> users(long set) {
    return collections.getOrDefault(set, Set.of());
  }

  private void add(Owned owned) {
    collections.computeIfAbsent(owned.setId(), set -> new TreeSet<>()).add(owned.collection());
    if (owned.needed()) {
      needed.add(owned.setId());
    }
  }
}
