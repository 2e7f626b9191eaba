package org.remblai.ingest.stream;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The set to which a system's predictions for a collection are being added. */
@Entity
@Table(name = "stream")
public class StoredStream extends PanacheEntityBase {
  @Id public long setId;
  public String collection;
  public String system;
}
