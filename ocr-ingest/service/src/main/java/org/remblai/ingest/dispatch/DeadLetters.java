package org.remblai.ingest.dispatch;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.NotFoundException;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Listing;
import org.remblai.ingest.protocol.SetAside;
import org.remblai.ingest.store.Tables;
import org.remblai.service.kafka.DeadLetter;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.sql.Sql;

/** The dead letters that belong to no page, kept until someone sends them again or drops them. */
@ApplicationScoped
class DeadLetters {
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Stored(String topic, @Nullable String key, byte @Nullable [] body) {}

  private final Sql sql;
  private final Publisher publisher;

  DeadLetters(Tables tables, Publisher publisher) {
    this.sql = tables.sql();
    this.publisher = publisher;
  }

  /** The same record, set aside again, stays one letter. */
  @Transactional
  void keep(ConsumerRecord<String, byte[]> record, DeadLetter letter) {
    sql.update(
        """
        insert into dead_letter (topic, key, cause, body) values (?, ?, ?, ?)
        on conflict (topic, sha256(coalesce(body, ''))) do update set cause = excluded.cause, set_aside_at = now()
        """,
        letter.topic(),
        Sql.storable(record.key()),
        Sql.storable(letter.cause()),
        record.value());
  }

  @Transactional
  List<SetAside> list(long after) {
    return sql.list(
        """
        select id, to_char(set_aside_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"') as date, topic, key, cause
        from dead_letter where id > ? order by id limit ?
        """,
        SetAside.class,
        after,
        Listing.SIZE);
  }

  @Transactional
  void retry(long id) {
    publisher.send(List.of(remove(id)));
  }

  @Transactional
  void drop(long id) {
    remove(id);
  }

  private ProducerRecord<String, byte[]> remove(long id) {
    return sql.first(
            "delete from dead_letter where id = ? returning topic, key, body", Stored.class, id)
        .map(letter -> new ProducerRecord<>(letter.topic(), letter.key(), letter.body()))
        .orElseThrow(
            () ->
                new NotFoundException(
                    "there is no dead letter " + id + "; see `remblai failures`"));
  }
}
