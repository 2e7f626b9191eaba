package org.remblai.service.kafka;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jboss.logging.MDC;
import org.remblai.common.json.Json;
import org.remblai.service.event.Ticket;

/** Puts the run and page of some records on every line that this thread logs meanwhile. */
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
    Ticket ticket = Publisher.ticket(records.get(0));
    return ticket == null
        ? ""
        : "run=%s page=%s%s "
            .formatted(
                ticket.run(),
                Json.tree(ticket.page()),
                records.size() > 1 ? " and " + (records.size() - 1) + " more" : "");
  }
}
