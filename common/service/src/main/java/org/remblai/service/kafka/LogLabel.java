package org.remblai.service.kafka;

import java.io.IOException;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jboss.logging.MDC;
import org.remblai.common.json.Json;
import org.remblai.service.event.Ticket;

/** Puts the run and page of some records on every line that this thread logsmeanwhile. */
final class LogLabel {
  /** As the log's format names it. */
  private static final String KEY = "work";

  private LogLabel() {}

  static void during(List<ConsumerRecord<String, byte[]>> records, Runnable work) {
    MDC.put(KEY, of(records));
    try {
      work.run();
    } finally {
      MDC.remove(KEY);
    }
  }

  /** A batch is named by its first record. */
  static String of(List<ConsumerRecord<String, byte[]>> records) {
    Header header = records.get(0).headers().lastHeader(Publisher.TICKET);
    if (header == null) {
      return "";
    }
    try {
      Ticket ticket = Json.MAPPER.readValue(header.value(), Ticket.class);
      return "run=%s page=%s%s "
          .formatted(
              ticket.run(),
              Json.tree(ticket.page()),
              records.size() > 1 ? " and " + (records.size() - 1) + " more" : "");
    } catch (IOException | RuntimeException damaged) {
      return "";
    }
  }
}
