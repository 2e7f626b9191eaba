package org.remblai.register.reviews;

import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.remblai.register.account.OutcomesRemoved;
import org.remblai.service.sql.Sql;

/** Takes a page out of a run's review once the run has no report of it. Its decisions stay. */
@Singleton
class RemovedPages {
  private final Sql sql;

  RemovedPages(@DataSource("register") AgroalDataSource source) {
    this.sql = new Sql(source);
  }

  void dequeue(@Observes OutcomesRemoved removed) {
    sql.update(
        "delete from review_page where run = ? and page = any (?)", removed.run(), removed.pages());
  }
}
