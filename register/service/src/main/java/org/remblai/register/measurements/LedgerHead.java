package org.remblai.register.measurements;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;

/** The last entry of the ledger. Entries are numbered and chained under this row's lock. */
@Entity
public class LedgerHead extends PanacheEntityBase {
  @Id public int id;
  public long entry;
  public String hash;

  static LedgerHead lock() {
    return findById(1, LockModeType.PESSIMISTIC_WRITE);
  }
}
