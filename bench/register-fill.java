import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.remblai.common.digest.Sha256;
import org.remblai.common.json.Json;
import org.remblai.register.ledger.Collision;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Keys;
import org.remblai.register.ledger.Kind;
import org.remblai.register.ledger.Remark;

/**
 * Fills a register that holds one real measurement with seeded variations of it, for register.py.
 * The entries are chained as the register chains them, so the ledger still verifies.
 *
 * <p>Arguments: the JDBC URL, the number of measurements and the number of page results.
 */
class Fill {
  static final int COLLECTIONS = 200;
  static final int SYSTEMS = 5;
  static final int RUNS = 10;

  public static void main(String[] args) throws Exception {
    FutureTask<Boolean> pages = new FutureTask<>(() -> pages(args[0], Integer.parseInt(args[2])));
    new Thread(pages).start();
    try (Connection database = DriverManager.getConnection(args[0])) {
      ledger(database, Integer.parseInt(args[1]));
      pages.get();
      database.createStatement().execute("analyze");
    }
  }

  static boolean pages(String url, int count) throws SQLException {
    try (Connection database = DriverManager.getConnection(url)) {
      return database.createStatement().execute("""
          select setseed(0);
          insert into outcome (run, page, revision, since, rank, result, details)
          select 'run' || run, 'p' || lpad(page::text, 7, '0'), 1, 1, round(random()::numeric, 2), result, details
          from (select result, details from outcome limit 1) real, generate_series(0, %d) run, generate_series(1, %d) page
          """.formatted(RUNS - 1, count / RUNS));
    }
  }

  /** Each series has 100 entries over four truths; 2% are diagnostic and 1% are corrected. */
  static void ledger(Connection database, int count) throws SQLException {
    ResultSet real = database.createStatement().executeQuery("select body, hash from ledger");
    real.next();
    ObjectNode json = Json.read(real.getBytes(1), ObjectNode.class);
    String hash = real.getString(2);
    PreparedStatement entries = database.prepareStatement("insert into ledger values (?" + ", ?".repeat(16) + ")");
    PreparedStatement figures = database.prepareStatement("insert into figure values (?, ?, ?)");
    Random random = new Random(0);
    long id = 1;
    for (int n = 0; n < count; n++) {
      vary(json.put("id", ++id).put("previous", hash), n, count, random);
      byte[] body = Json.bytes(json);
      hash = add(entries, id, body, hash);
      LedgerEntry entry = Json.read(body, LedgerEntry.class);
      for (var shown : Collision.figure(entry, null).stream().toList()) {
        batch(figures, shown.metric(), shown.shown(), id);
      }
      if (random.nextInt(100) == 0) {
        Remark correction = new Remark(++id, Kind.CORRECTION, entry.date(), entry.id(), "Invented", null, entry.build(), hash);
        hash = add(entries, id, Json.bytes(correction), hash);
      }
      if (n % 1000 == 0 || n == count - 1) {
        entries.executeBatch();
        figures.executeBatch();
      }
    }
    database.createStatement().execute("""
        analyze ledger;
        insert into series select series, collection, max(id) from counting where id > 1 group by 1, 2;
        insert into system_version select version, task, system, min(id) from ledger where id > 1 and version is not null and not diagnostic group by 1, 2, 3;
        insert into truth select collection, max(truth) from ledger where id > 1 and truth is not null group by 1;
        update ledger_head set entry = %d, hash = '%s';
        update ledger_feed set entry = %1$d
        """.formatted(id, hash));
  }

  static void vary(ObjectNode entry, int n, int count, Random random) {
    String collection = "collection" + n % COLLECTIONS;
    String run = "run" + n % RUNS;
    // Each series has a run of its own in the ledger, while their page results are shared.
    entry.put("run", "series" + n % (COLLECTIONS * SYSTEMS)).putArray("sources").addObject().put("collection", collection).put("run", run).put("batch", 1);
    entry.withObject("/scope").put("purpose", random.nextInt(50) == 0 ? "diagnostic" : "production");
    entry.withObject("/scope/corpus").put("collection", collection).put("digest", "%064x".formatted(n));
    entry.withObject("/scope/truth").put("version", 1 + 4 * n / count);
    entry.withObject("/scope/system").put("name", "system" + n / COLLECTIONS % SYSTEMS).put("import", "%064x".formatted(n / 1100));
    for (JsonNode metric : entry.path("metrics")) {
      double value = 0.5 + random.nextDouble() / 2;
      ((ObjectNode) metric).put("value", value).put("numerator", 1000 * value).put("denominator", 1000);
    }
  }

  static String add(PreparedStatement entries, long id, byte[] body, String previous) throws SQLException {
    Keys keys = Keys.of(Json.read(body, JsonNode.class));
    String hash = Sha256.of(body);
    batch(entries, id, body, hash, previous, keys.kind(), keys.collection(), keys.run(), keys.task(), keys.system(), keys.diagnostic(),
        keys.scope(), keys.series(), keys.version(), keys.truth(), new long[0], keys.metrics().toArray(String[]::new), keys.about());
    return hash;
  }

  static void batch(PreparedStatement statement, Object... values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    statement.addBatch();
  }
}
