package org.remblai.register.measurements;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A run that was limited to its first pages. None of its measurements is the system's result. */
@Entity
public class TrialRun extends PanacheEntityBase {
  @Id public String run;

  public static boolean includes(String run) {
    return findById(run) != null;
  }
}
