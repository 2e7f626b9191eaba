package org.remblai.common.scope;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.measure.Estimate;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Measure;
import org.remblai.common.page.OcrEngine;

/**
 * All that a figure depends on.
 *
 * @param task the task's name
 * @param truth null when the corpus has none
 * @param instrument the comparators as they were applied; null while no truth has settled them
 * @param grounding the instrument of the figures that need no truth
 * @param estimate the method of the estimate for all pages; null when none was made
 */
public record Scope(
    String task,
    Corpus corpus,
    @Nullable Truth truth,
    @Nullable JsonNode instrument,
    MeasuredSystem system,
    Purpose purpose,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable JsonNode grounding,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String estimate) {

  /** The scope of figures with no estimate. */
  public Scope(
      String task,
      Corpus corpus,
      @Nullable Truth truth,
      @Nullable JsonNode instrument,
      MeasuredSystem system,
      Purpose purpose,
      @Nullable JsonNode grounding) {
    this(task, corpus, truth, instrument, system, purpose, grounding, null);
  }

  /** The scope of figures made from document sets alone, with no page to ground them in. */
  public Scope(
      String task,
      Corpus corpus,
      @Nullable Truth truth,
      @Nullable JsonNode instrument,
      MeasuredSystem system,
      Purpose purpose) {
    this(task, corpus, truth, instrument, system, purpose, null);
  }

  public Scope {
    // Jackson reads a JSON null as a node.
    instrument = instrument == null || instrument.isNull() ? null : instrument;
  }

  /** The same, once an estimate stands beside its figures. */
  public Scope withEstimate() {
    return new Scope(task, corpus, truth, instrument, system, purpose, grounding, Estimate.METHOD);
  }

  /**
   * The size of the collection, where the truth is a sample of more than a tenth of it. Intervals
   * then speak for that collection, and not for an endless one of like pages. Pages that all have
   * truth, and were not drawn from a collection, are taken as a sample of the endless one.
   */
  public OptionalLong population() {
    PageCounts pages = corpus.pages();
    Provenance provenance = truth == null ? null : truth.provenance();
    Provenance.Sample sample = provenance == null ? null : provenance.sample();
    long size =
        pages.scored()
            + pages.failed()
            + pages.withoutTruth()
            + pages.waiting()
            + pages.truthOutside();
    if (provenance != null && sample != null) {
      size = Math.max(size, sample.population() - provenance.forLearning());
    }
    boolean known = corpus.pooled().isEmpty() && (pages.withoutTruth() > 0 || sample != null);
    boolean defined = instrument != null && instrument.path("version").asInt() > 1;
    return known && defined && 10 * pages.scored() > size
        ? OptionalLong.of(size)
        : OptionalLong.empty();
  }

  /**
   * The pages that were measured.
   *
   * @param collection when several are pooled, their names joined by " + "
   * @param pooled those several; otherwise none
   * @param ocr the engines by which Remblai had scans among them read
   */
  public record Corpus(
      String collection,
      SetDigest digest,
      PageCounts pages,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Member> pooled,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<OcrEngine> ocr) {
    public Corpus {
      pooled = pooled == null ? List.of() : List.copyOf(pooled);
      ocr =
          ocr == null
              ? List.of()
              : ocr.stream().distinct().sorted(Comparator.comparing(OcrEngine::toString)).toList();
    }

    public Corpus(String collection, SetDigest digest, PageCounts pages) {
      this(collection, digest, pages, List.of(), List.of());
    }

    public Corpus(String collection, SetDigest digest, PageCounts pages, List<Member> pooled) {
      this(collection, digest, pages, pooled, List.of());
    }

    public Corpus readBy(List<OcrEngine> engines) {
      return new Corpus(collection, digest, pages, pooled, engines);
    }
  }

  /**
   * One collection of a pooled corpus, with the measurement that it was taken from and the version
   * of its truth.
   */
  public record Member(String collection, long entry, @Nullable Integer truth) {}

  /**
   * The truth that they were measured against.
   *
   * @param version its number in the collection; null for files scored without the services
   * @param note what its maker said of it
   * @param provenance how its pages were chosen and made, where known
   * @param statements null unless it is a truth of statements
   */
  public record Truth(
      @Nullable Integer version,
      SetDigest digest,
      @Nullable String note,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Provenance provenance,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Statements statements) {
    public Truth(
        @Nullable Integer version,
        SetDigest digest,
        @Nullable String note,
        @Nullable Provenance provenance) {
      this(version, digest, note, provenance, null);
    }

    /** Whether two hold the same records. Their provenance also changes when a page joins a run. */
    public static boolean same(@Nullable Truth one, @Nullable Truth other) {
      return (one == null || other == null)
          ? one == null && other == null
          : one.digest.equals(other.digest);
    }

    /** With the counts of its statements, if these figures hold them. */
    public Truth counting(Figures figures) {
      Measure counted = figures.metrics().get("truth_counted");
      return counted == null
          ? this
          : new Truth(
              version,
              digest,
              note,
              provenance,
              new Statements(Math.round(counted.numerator()), Math.round(counted.denominator())));
    }

    public Truth(@Nullable Integer version, SetDigest digest, @Nullable String note) {
      this(version, digest, note, null);
    }
  }

  /** How many true statements are of the classes that count, and how many there are in all. */
  public record Statements(long counted, long all) {}

  /**
   * What made the predictions: either an import, or a method with the models that answered.
   *
   * @param method the strategy and its version, the digests of prompt and schema, and the decoding
   */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record MeasuredSystem(
      String name,
      @JsonProperty("import") @Nullable SetDigest imported,
      @Nullable JsonNode method,
      List<JsonNode> models) {

    public MeasuredSystem {
      models = models == null ? List.of() : List.copyOf(models);
    }

    public static MeasuredSystem ofImport(String name, SetDigest digest) {
      return new MeasuredSystem(name, digest, null, List.of());
    }
  }
}
