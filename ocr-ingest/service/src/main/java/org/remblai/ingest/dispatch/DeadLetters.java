package org.remblai.ingest.dispatch;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.NotFoundException;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.remblai.common.json.Listing;
import org.remblai.ingest.protocol.SetAside;
import org.remblai.ingest.store.Tables;
import org.remblai.service.kafka.DeadLetter;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.sql.Sql;

/** The dead letters that belong to no page, kept until someone sends them again or drops them. */
@ApplicationScoped
class DeadLetters {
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
        "select id, date_trunc('second', set_aside_at), topic, key, cause from dead_letter where id > ? order by id limit ?",
        row ->
            new SetAside(
                row.getLong(1),
                row.getTimestamp(2).toInstant().toString(),
                row.getString(3),
                row.getString(4),
                row.getString(5)),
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
    return sql
        .list(
            "delete from dead_letter where id = ? returning topic, key, body",
            row -> new ProducerRecord<>(row.getString(1), row.getString(2), row.getBytes(3)),
            id)
        .stream()
        .findFirst()
        .orElseThrow(
            () ->
                new NotFoundException(
                    "there is no dead letter " + id + "; see `remblai failures`"));
  }
}
