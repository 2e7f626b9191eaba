package org.remblai.register.measurements;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The last entry that was sent to {@code remblai.measurements}: the ledger is its own outbox. */
@Entity
public class LedgerFeed extends PanacheEntityBase {
  @Id public int id;
  public long entry;
}
