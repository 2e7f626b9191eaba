package org.remblai.ingest.dispatch;

/** Announces each collection's latest truth: when it changes, and again at every start, which covers a crash in between. */
@Singleton
class TruthAnnouncer {
  private final Sql sql;
  private final Publisher publisher;
  private final Chore chore = new Chore("Announcing truth", this::announce);
  private Set<TruthAnnounced> announced = Set.of();

  TruthAnnouncer(Tables tables, Publisher publisher) {
    this.sql = tables.sql();
    this.publisher = publisher;
  }

  void start(@Observes StartupEvent event) { chore.start(); }

  void stop(@Observes ShutdownEvent event) { chore.close(); }

  private boolean announce() {
    List<TruthAnnounced> latest = sql.list("select collection, max(version) from truth_version group by collection",
        row -> new TruthAnnounced(row.getString(1), row.getInt(2)));
    publisher.publish(latest.stream().filter(truth -> !announced.contains(truth)).toList());
    announced = Set.copyOf(latest);
    return false;
  }
}
