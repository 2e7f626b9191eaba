package org.remblai.register.measurements;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;
import org.remblai.common.json.Json;
import org.remblai.register.ledger.Entry;

/** An {@link Entry} as the bytes that its hash covers, with the columns that it is found by. */
@Entity
@Immutable
@Table(name = "ledger")
public class StoredEntry extends PanacheEntityBase {
  @Id public long id;
  public String collection;
  public String run;
  public byte[] body;
  public String hash;
  public String previous;

  Entry entry() {
    return Json.read(body, Entry.class);
  }

  /** The entry as clients see it: with its hash. */
  ObjectNode served() {
    return Json.read(body, ObjectNode.class).put("hash", hash);
  }
}
