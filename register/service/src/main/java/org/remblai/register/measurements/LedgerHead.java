package org.remblai.register.measurements;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The last entry of the ledger. Entries are numbered and chained under this row's lock. */
@Entity
public class LedgerHead extends PanacheEntityBase {
  @Id public int id;
  public long entry;
  public String hash;
}
