package org.remblai.ingest.collection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.ByteArrayInputStream;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.protocol.Receipt;
import org.remblai.service.event.Event;
import org.remblai.service.kafka.Inbox;

/** Takes files from {@code remblai.ocr}. One that is refused ends on the dead-letter topic. */
@ApplicationScoped
class OcrListener {
  private static final Logger LOG = Logger.getLogger(OcrListener.class);

  private final Inbox inbox;
  private final Uploads uploads;

  OcrListener(Inbox inbox, Uploads uploads) {
    this.inbox = inbox;
    this.uploads = uploads;
  }

  @Incoming("ingest-ocr")
  @Blocking
  void receive(ConsumerRecords<String, byte[]> records) {
    inbox.each(records, record -> take(Event.decode(record.value(), OcrSubmitted.class)));
  }

  private void take(OcrSubmitted file) {
    String text = file.text();
    byte[] content = text == null ? file.content() : text.getBytes(UTF_8);
    if (file.collection() == null || content == null) {
      throw new BadInputException(
          "the event lacks \"collection\", or both \"text\" and \"content\"; add what is missing");
    }
    String encoding = text == null ? file.encoding() : UTF_8.name();
    Receipt receipt =
        uploads.file(
            file.collection(),
            file.name(),
            new ByteArrayInputStream(content),
            file.unit(),
            encoding,
            file.language());
    receipt.notes().forEach(LOG::warn);
    if (!receipt.refused().isEmpty()) {
      throw new BadInputException(receipt.refused().get(0).message());
    }
  }
}
