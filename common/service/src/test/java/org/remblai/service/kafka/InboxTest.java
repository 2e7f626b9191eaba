package org.remblai.service.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.runtime.ShutdownEvent;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.remblai.common.json.Json;
import org.remblai.service.event.Event;
import org.remblai.service.retry.Retry;

class InboxTest {
  record Note(String key) implements Event {
    @Override
    public String topic() {
      return "notes";
    }
  }

  final Retry retry = new Retry();
  final List<ProducerRecord<String, byte[]>> deadLetters = new ArrayList<>();
  final Inbox inbox = new Inbox(retry, deadLetters::add);
  final List<String> handled = new ArrayList<>();

  @Test
  void setsAsideOnlyTheRecordAtFault() {
    inbox.batch(
        List.of(note("a"), record("{broken"), note("refused"), note("b")),
        Note.class,
        notes -> {
          if (notes.contains(new Note("refused"))) {
            throw new IllegalStateException(new SQLException("invalid byte sequence", "22021"));
          }
          keep(notes);
        });

    assertThat(handled).containsExactly("a", "b");
    assertThat(deadLetters)
        .map(letter -> new String(letter.value(), UTF_8))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo("{broken"),
            second -> assertThat(second).contains("refused"));
  }

  @Test
  void outlastsADatabaseOutage() {
    AtomicInteger tries = new AtomicInteger();

    inbox.batch(
        List.of(note("a")),
        Note.class,
        notes -> {
          if (tries.incrementAndGet() < 3) {
            throw new IllegalStateException(new SQLException("connection refused", "08001"));
          }
          keep(notes);
        });

    assertThat(handled).containsExactly("a");
    assertThat(deadLetters).isEmpty();
  }

  @Test
  void leavesWorkThatAShutdownBrokeUnacknowledged() {
    retry.stop(new ShutdownEvent());

    assertThatThrownBy(
            () ->
                inbox.each(
                    List.of(note("a")),
                    record -> {
                      throw new IllegalStateException("the pool is closed");
                    }))
        .isInstanceOf(CancellationException.class);
    assertThat(deadLetters).isEmpty();
  }

  @Test
  void readsUnknownKeysButNoLaterVersion() {
    inbox.batch(
        List.of(
            record("{\"version\": 1, \"key\": \"a\", \"new\": 1}"),
            record("{\"version\": 2, \"key\": \"b\"}")),
        Note.class,
        this::keep);

    assertThat(handled).containsExactly("a");
    assertThat(deadLetters)
        .singleElement()
        .satisfies(
            letter ->
                assertThat(letter.headers().lastHeader("remblai-cause").value())
                    .asString(UTF_8)
                    .contains("version 2"));
  }

  private void keep(List<Note> notes) {
    notes.forEach(note -> handled.add(note.key()));
  }

  private static ConsumerRecord<String, byte[]> note(String key) {
    return record(new String(Json.bytes(new Note(key)), UTF_8));
  }

  private static ConsumerRecord<String, byte[]> record(String json) {
    return new ConsumerRecord<>("notes", 0, 0, "key", json.getBytes(UTF_8));
  }
}
