package org.remblai.extractor.batch;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.grounding.Located;
import org.remblai.assessment.grounding.Omission;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.Prediction;
import org.remblai.common.digest.Sha256;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.Model;
import org.remblai.extractor.model.Usage;

/** Extracts a stream of pages into a file in their order, as many at once as the model takes. */
public final class Batch implements AutoCloseable {
  /**
   * What came of a page. A failed page is not written.
   *
   * @param resumed whether an earlier run had done it
   */
  public record Done(
      String id, boolean resumed, @Nullable String failure, List<String> problems, Usage usage) {}

  private record Line(
      String key,
      String id,
      JsonNode data,
      Map<String, Located> grounding,
      List<Omission> omissions,
      List<String> problems,
      Usage usage,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Double> confidence,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean learnt,
      JsonNode model) {}

  /** A page's report, and its line unless it failed. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Finished(Done done, byte @Nullable [] line) {}

  private final Method method;
  private final Model model;
  private final ResultFile out;
  private final Consumer<Done> listener;
  private final JsonNode identity;
  private final String system;
  private final int width;
  private final ExecutorService workers;
  private final Deque<Future<Finished>> pending = new ArrayDeque<>();

  public Batch(Method method, Model model, ResultFile out, Consumer<Done> listener) {
    this.method = method;
    this.model = model;
    this.out = out;
    this.listener = listener;
    identity = Json.tree(model.identity());
    system = Sha256.ofJson(List.of(method.describe(), identity));
    width = model.isNone() ? Runtime.getRuntime().availableProcessors() : model.concurrency();
    workers = Executors.newFixedThreadPool(width);
  }

  public void add(Page page, @Nullable Page next) {
    String key = Sha256.of(Json.bytes(Arrays.asList(system, page, next))).substring(0, 32);
    Optional<JsonNode> earlier = out.take(key);
    pending.add(
        earlier.isPresent()
            ? CompletableFuture.completedFuture(resumed(page, earlier.get()))
            : workers.submit(() -> extracted(key, page, next)));
    while (pending.size() >= 2 * width) {
      writeFirst();
    }
  }

  /** Waits for the pages that are under way. */
  public void finish() {
    while (!pending.isEmpty()) {
      writeFirst();
    }
  }

  @Override
  public void close() {
    workers.shutdownNow();
  }

  private Finished extracted(String key, Page page, @Nullable Page next) {
    Extraction extraction = method.extract(page, next, model);
    if (extraction instanceof Extraction.Extracted result) {
      PageReport report =
          method
              .assessor()
              .assess(page, next, null, Prediction.of(result.ballot(model, page, result.usage())));
      Line line =
          new Line(
              key,
              page.id(),
              result.data(),
              report.located(),
              report.omissions(),
              result.problems(),
              result.usage(),
              result.confidence(),
              result.learnt(),
              identity);
      return new Finished(
          new Done(page.id(), false, null, result.problems(), result.usage()), Json.bytes(line));
    }
    return new Finished(
        new Done(
            page.id(),
            false,
            ((Extraction.Failed) extraction).cause(),
            List.of(),
            extraction.usage()),
        null);
  }

  private static Finished resumed(Page page, JsonNode line) {
    return new Finished(
        new Done(
            page.id(),
            true,
            null,
            line.path("problems").valueStream().map(JsonNode::asText).toList(),
            Json.MAPPER.convertValue(line.get("usage"), Usage.class)),
        Json.bytes(line));
  }

  private void writeFirst() {
    Finished first = result(pending.remove());
    byte[] line = first.line();
    if (line != null) {
      out.write(line);
    }
    listener.accept(first.done());
  }

  private static Finished result(Future<Finished> line) {
    try {
      return line.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreachableException("the extraction was interrupted; run again to resume", e);
    }
  }
}
