package org.remblai.ingest.collection;

import org.jspecify.annotations.Nullable;
import org.remblai.service.event.Event;
import org.remblai.service.event.Topics;

/**
 * An OCR file from another system. It holds either {@code text} or {@code content}.
 *
 * @param name gives its pages their ids, as in vol1/0001.xml
 * @param content its bytes, in Base64
 * @param language of a scan, as Tesseract names it
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record OcrSubmitted(
    @Nullable String collection,
    @Nullable String name,
    @Nullable String text,
    byte @Nullable [] content,
    @Nullable String unit,
    @Nullable String encoding,
    @Nullable String language)
    implements Event {

  @Override
  public String topic() {
    return Topics.OCR;
  }

  @Override
  public String key() {
    return collection + "/" + name;
  }
}
