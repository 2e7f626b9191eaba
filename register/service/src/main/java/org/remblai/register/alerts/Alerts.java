package org.remblai.register.alerts;

import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Listing;
import org.remblai.common.scope.Scope;
import org.remblai.register.monitor.Alert;
import org.remblai.register.monitor.RunAlert;
import org.remblai.service.sql.Sql;

/** The alerts that were raised, with what has been done about each. */
@Singleton
public class Alerts {
  private record AlertRow(
      long id,
      String run,
      String collection,
      String task,
      String system,
      Instant raisedAt,
      Alert body,
      @Nullable Instant acknowledgedAt,
      @Nullable Instant webhookDue) {}

  private final Sql sql;
  private final boolean hasWebhook;

  /** Where links begin; without a public address they are paths. */
  private final String origin;

  Alerts(
      @DataSource("register") AgroalDataSource source,
      @ConfigProperty(name = Webhook.SETTING) Optional<URI> webhook,
      @ConfigProperty(name = "remblai.public-url") Optional<URI> published) {
    sql = new Sql(source);
    hasWebhook = webhook.isPresent();
    origin = published.map(url -> url.toString().replaceFirst("/+$", "")).orElse("");
  }

  /** A run's latest alerts, those that nobody has acknowledged first. */
  public List<RunAlert> latest(String run, int count) {
    return find(
        "select * from alert where run = ? order by acknowledged_at is not null, id desc limit ?",
        run,
        count);
  }

  /** The latest alerts that nobody has acknowledged. */
  public List<RunAlert> open(int count) {
    return find(
        "select * from alert where acknowledged_at is null order by id desc limit ?", count);
  }

  /** One stretch of the alerts, oldest first, of one run or of all. */
  List<RunAlert> after(long id, @Nullable String run, boolean onlyOpen) {
    return find(
        "select * from alert where id > ? and run = coalesce(?, run) and (acknowledged_at is null or not ?) order by id limit ?",
        id,
        Sql.storable(run),
        onlyOpen,
        Listing.SIZE);
  }

  Optional<RunAlert> get(long id) {
    return find("select * from alert where id = ?", id).stream().findFirst();
  }

  long last() {
    return sql.number("select coalesce(max(id), 0) from alert");
  }

  /** Alerts are numbered under a lock: a reader that follows a sequence could miss one. */
  void raise(String run, Scope scope, Alert alert) {
    sql.number("select 1 from pg_advisory_xact_lock(hashtext('alert'))");
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    sql.insertOne(
        "alert",
        new AlertRow(
            last() + 1,
            run,
            scope.corpus().collection(),
            scope.task(),
            scope.system().name(),
            now,
            alert,
            null,
            hasWebhook ? now : null),
        "");
  }

  /** The first acknowledgement stands. */
  Optional<RunAlert> acknowledge(long id) {
    sql.update(
        "update alert set acknowledged_at = date_trunc('second', now()) where id = ? and acknowledged_at is null",
        id);
    return get(id);
  }

  /** Marks the next alerts as sent to Kafka, which the caller's transaction then does. */
  List<RunAlert> takeUnpublished() {
    return find(
        """
        with taken as (
          update alert set published = true
          where id in (select id from alert where not published order by id limit ? for update)
          returning *)
        select * from taken order by id
        """,
        Listing.SIZE);
  }

  /** An alert that is due at the webhook. No other replica gets it during the lease. */
  Optional<RunAlert> takeForWebhook(Duration lease) {
    return find(
            """
            update alert set webhook_attempts = webhook_attempts + 1, webhook_due = now() + make_interval(secs => ?)
            where id = (select id from alert where webhook_due <= now()
              order by webhook_due, id limit 1 for update skip locked)
            returning *
            """,
            lease.toSeconds())
        .stream()
        .findFirst();
  }

  void deliveredToWebhook(long id) {
    sql.update("update alert set webhook_due = null where id = ?", id);
  }

  /** The wait doubles with each attempt, from 2 seconds to about an hour. */
  void postponeWebhook(long id) {
    sql.update(
        "update alert set webhook_due = now() + make_interval(secs => 2 ^ least(webhook_attempts, 12)) where id = ? and webhook_due is not null",
        id);
  }

  private List<RunAlert> find(String query, @Nullable Object... parameters) {
    return sql.list(query, AlertRow.class, parameters).stream().map(this::alert).toList();
  }

  private RunAlert alert(AlertRow row) {
    String link = origin + "/runs/" + row.run();
    return new RunAlert(
        row.id(),
        row.raisedAt().toString(),
        row.run(),
        row.collection(),
        row.task(),
        row.system(),
        row.body(),
        row.acknowledgedAt() == null ? null : row.acknowledgedAt().toString(),
        link,
        row.body().examples().stream().map(page -> RunAlert.link(link, page)).toList());
  }
}
