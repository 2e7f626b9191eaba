package org.remblai.ingest.store;

import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import org.remblai.service.sql.Sql;

/** The ingest schema, for statements over many rows. */
@Singleton
public class Tables {
  private final Sql sql;

  Tables(@DataSource("ingest") AgroalDataSource source) {
    this.sql = new Sql(source);
  }

  public Sql sql() {
    return sql;
  }
}
