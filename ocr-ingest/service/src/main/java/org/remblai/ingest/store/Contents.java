package org.remblai.ingest.store;

import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.remblai.common.failure.BadInputException;
import org.remblai.service.event.Event;
import org.remblai.service.sql.Sql;

/** Pages and documents as JSON, each stored once under its digest and never changed. */
@Singleton
public class Contents {
  /** Where a batch of content is cut, so that memory does not grow with an upload or a run. */
  public static final int BATCH_BYTES = 4 << 20;

  public static final int BATCH_ITEMS = 500;

  private final Sql sql;

  Contents(Tables tables) {
    this.sql = tables.sql();
  }

  public void store(String[] digests, byte[][] json) {
    // In one order, lest two uploads with content in common deadlock.
    sql.update(
        "insert into content select * from unnest(?::text[], ?::bytea[]) order by 1 on conflict do nothing",
        digests,
        json);
  }

  public Map<String, byte[]> load(Collection<String> digests) {
    Map<String, byte[]> found = new HashMap<>();
    sql.forEach(
        "select digest, json from content where digest = any(?)",
        row -> Map.entry(row.getString(1), row.getBytes(2)),
        content -> found.put(content.getKey(), content.getValue()),
        (Object) digests.toArray(String[]::new));
    return found;
  }

  /** Refuses at the door what could not travel. */
  public static byte[] bounded(String what, byte[] json) {
    if (json.length > Event.PART_LIMIT) {
      throw new BadInputException(
          "%s weighs %d MB as JSON, and the limit is %d MB; split it"
              .formatted(what, (json.length >> 20) + 1, Event.PART_LIMIT >> 20));
    }
    return json;
  }
}
