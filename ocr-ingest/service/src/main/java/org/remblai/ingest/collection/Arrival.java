package org.remblai.ingest.collection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.Sha256;
import org.remblai.common.json.Json;
import org.remblai.common.page.OcrEngine;
import org.remblai.common.page.Page;
import org.remblai.ingest.protocol.Names;
import org.remblai.ingest.protocol.Refusal;
import org.remblai.ingest.store.Contents;
import org.remblai.service.sql.Sql;

/** A page on its way into the store: its JSON with that JSON's digest, or why it was refused. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Arrival(
    String id,
    @Nullable String digest,
    byte[] json,
    @Nullable String next,
    @Nullable String refusal,
    @Nullable String ocr) {

  static Arrival of(Page page) {
    byte[] json = Contents.bounded("page " + page.id(), Json.bytes(page));
    String next = page.next();
    List<OcrEngine> engines = page.engines();
    return new Arrival(
        Names.page(page.id()),
        Sha256.of(json),
        json,
        next == null ? null : Names.page(next),
        null,
        engines.isEmpty() ? null : new String(Json.bytes(engines), UTF_8));
  }

  static Arrival of(Refusal refusal) {
    return new Arrival(
        Names.page(refusal.id()), null, new byte[0], null, Sql.storable(refusal.message()), null);
  }
}
