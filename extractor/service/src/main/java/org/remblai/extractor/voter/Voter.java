package org.remblai.extractor.voter;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.ModelCatalog;
import org.remblai.service.event.Ballot;
import org.remblai.service.event.Event;

/** Applies a task's method and a model to a page. It is never shown the truth. */
@Singleton
class Voter {
  /** Learning that a model is down takes seconds, which its other pages need not spend again. */
  private static final Duration OUTAGE_REMEMBERED = Duration.ofSeconds(15);

  private record Outage(Instant until, UnreachableException cause) {}

  private final Map<String, Outage> outages = new ConcurrentHashMap<>();
  private final ModelCatalog catalog = ModelCatalog.open();
  private final Map<String, LanguageModel> models = new ConcurrentHashMap<>();

  /**
   * The result, or the failure with its cause.
   *
   * @throws UnreachableException while the model is down
   */
  Ballot vote(Task task, Page page, @Nullable Page next, String name) {
    Outage outage = outages.get(name);
    if (outage != null && Instant.now().isBefore(outage.until())) {
      throw outage.cause();
    }
    try {
      LanguageModel model = models.computeIfAbsent(name, catalog::model);
      Ballot ballot =
          ballot(Method.of(task).extract(page, next, model), Json.tree(model.identity()));
      return Json.bytes(ballot).length <= Event.PART_LIMIT
          ? ballot
          : Ballot.failed(
              "its extraction weighs more than "
                  + (Event.PART_LIMIT >> 20)
                  + " MB; split the page");
    } catch (BadInputException e) {
      return Ballot.failed(e.getMessage());
    } catch (UnreachableException e) {
      outages.put(name, new Outage(Instant.now().plus(OUTAGE_REMEMBERED), e));
      throw e;
    }
  }

  @PreDestroy
  void close() {
    models.values().forEach(LanguageModel::close);
  }

  private static Ballot ballot(Extraction extraction, JsonNode model) {
    JsonNode usage = Json.tree(extraction.usage());
    return extraction instanceof Extraction.Extracted result
        ? new Ballot(
            null,
            result.data(),
            result.grounding(),
            null,
            false,
            result.problems(),
            null,
            model,
            usage)
        : Ballot.failed(((Extraction.Failed) extraction).cause(), model, usage);
  }
}
