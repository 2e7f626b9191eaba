package org.remblai.ingest.store;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.remblai.common.json.Json;
import org.remblai.service.event.Event;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.sql.Sql;

/**
 * Events for the register that no other table implies, such as the removal of pages. They are
 * written with the change that they tell of, and sent once it is committed.
 */
@ApplicationScoped
public class Notices {
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Notice(String topic, String key, byte[] body) {}

  private final Sql sql;
  private final Publisher publisher;

  Notices(Tables tables, Publisher publisher) {
    this.sql = tables.sql();
    this.publisher = publisher;
  }

  public void post(Event event) {
    sql.insertOne("notice", new Notice(event.topic(), event.key(), Json.bytes(event)), "");
  }

  /** Sends the oldest of those that wait, and says whether there were any. */
  @Transactional
  public boolean send() {
    List<Notice> due =
        sql.list(
            """
        with due as (update notice set sent_at = now()
          where id in (select id from notice where sent_at is null order by id limit 20 for update) returning *)
        select topic, key, body from due order by id
        """,
            Notice.class);
    publisher.send(
        due.stream()
            .map(notice -> new ProducerRecord<>(notice.topic(), notice.key(), notice.body()))
            .toList());
    return !due.isEmpty();
  }

  /** Has them sent again, for a register that may have missed some, as after a restore. */
  public void repeat() {
    sql.update("update notice set sent_at = null where sent_at is not null");
  }
}
