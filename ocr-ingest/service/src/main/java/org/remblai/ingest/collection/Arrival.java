package org.remblai.ingest.collection;

import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.Sha256;
import org.remblai.common.json.Json;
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
    @Nullable String refusal) {

  static Arrival of(Page page) {
    byte[] json = Contents.bounded("page " + page.id(), Json.bytes(page));
    String next = page.next();
    return new Arrival(
        Names.page(page.id()), Sha256.of(json), json, next == null ? null : Names.page(next), null);
  }

  static Arrival of(Refusal refusal) {
    return new Arrival(
        Names.page(refusal.id()), null, new byte[0], null, Sql.storable(refusal.message()));
  }
}
