package org.remblai.service.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import org.remblai.service.event.Ticket;
import org.remblai.service.event.Topics;

/**
 * A record that could not be handled. It goes to {@link Topics#DEAD_LETTERS} whole, with its topic
 * and the cause in headers.
 *
 * @param ticket its page, if it had one
 */
public record DeadLetter(@Nullable Ticket ticket, String topic, String cause) {
  private static final String TOPIC = "remblai-topic";
  private static final String CAUSE = "remblai-cause";

  static ProducerRecord<String, byte[]> of(ConsumerRecord<String, byte[]> record, String cause) {
    ProducerRecord<String, byte[]> letter =
        new ProducerRecord<>(
            Topics.DEAD_LETTERS, null, record.key(), record.value(), record.headers());
    letter.headers().add(TOPIC, record.topic().getBytes(UTF_8));
    letter.headers().add(CAUSE, StringUtils.abbreviate(cause, 2000).getBytes(UTF_8));
    return letter;
  }

  public static DeadLetter read(ConsumerRecord<String, byte[]> letter) {

    return new DeadLetter(
        Publisher.ticket(letter),
        header(letter, TOPIC, Topics.DEAD_LETTERS),
        header(letter, CAUSE, "no cause was given"));
  }

  private static String header(
      ConsumerRecord<String, byte[]> letter, String name, String otherwise) {
    Header header = letter.headers().lastHeader(name);
    return header == null ? otherwise : new String(header.value(), UTF_8);
  }
}
