package org.remblai.ingest.sampling;

import jakarta.inject.Singleton;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.scope.Provenance;
import org.remblai.common.scope.Scope;
import org.remblai.ingest.collection.Replacements;
import org.remblai.ingest.sample.Use;
import org.remblai.ingest.store.Run;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.store.TruthVersion;
import org.remblai.service.sql.Sql;

/** Tells how the truth of a run's pages was chosen and made. */
@Singleton
public class Provenances {
  private record Drawn(long seed, long size, long population, long readable) {}

  private record Origin(String system, long pages) {}

  private final Sql sql;
  private final Replacements replacements;

  Provenances(Tables tables, Replacements replacements) {
    this.replacements = replacements;
    this.sql = tables.sql();
  }

  /** The truth's part of the scope, for a run whose plan has caught up with that truth. */
  public Scope.Truth inScope(Run run, TruthVersion truth) {
    long forLearning = withTruth(run, Use.LEARNING);
    Provenance provenance =
        new Provenance(
            run.withTruth - forLearning,
            sample(run),
            forLearning,
            origins(run),
            replacements.sinceTruth(run));
    return new Scope.Truth(truth.version, SetDigest.parse(truth.digest), truth.note, provenance);
  }

  private Provenance.@Nullable Sample sample(Run run) {
    return sql.first(
            """
            select seed, (select count(*) from present_sampled_page p where p.collection = s.collection and p.use = s.use) as size,
              population, (select count(*) from page p where p.collection = s.collection and refusal is null) as readable
            from sample s where collection = ? and use = ?
            """,
            Drawn.class,
            run.collection,
            Use.MEASURING)
        .map(
            drawn ->
                new Provenance.Sample(
                    drawn.seed(),
                    drawn.size(),
                    withTruth(run, Use.MEASURING),
                    Math.min(drawn.population(), drawn.readable()),
                    Math.max(0, drawn.readable() - drawn.population())))
        .orElse(null);
  }

  private long withTruth(Run run, Use use) {
    return sql.number(
        "select count(truth) from sampled_page join run_page using (page) where collection = ? and use = ? and run = ?",
        run.collection,
        use,
        run.id);
  }

  private SortedMap<String, Long> origins(Run run) {
    SortedMap<String, Long> pages = new TreeMap<>();
    sql.forEach(
        """
        select system, count(*) as pages from truth_origin join run_page using (page) left join sampled_page using (collection, page)
        where collection = ? and run = ? and use is distinct from ? group by system
        """,
        Origin.class,
        origin -> pages.put(origin.system(), origin.pages()),
        run.collection,
        run.id,
        Use.LEARNING);
    return pages;
  }
}
