package org.remblai.extractor.selection;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Task;
import org.remblai.extractor.client.ModelCatalog;
import org.remblai.extractor.method.Method;

/**
 * A method with a model.
 *
 * @param model its name in the catalog
 */
public record Candidate(String name, Method method, String model) {

  /**
   * Every task with every prompt and every model that suits it. The no-model baselines come first,
   * so that a model must beat them to be chosen.
   *
   * @param tasks by the names under which they are shown
   * @param prompts likewise; none to keep the tasks' own
   */
  public static List<Candidate> combine(
      Map<String, Task> tasks,
      Map<String, String> prompts,
      List<String> models,
      Predicate<String> isTagger) {
    List<Candidate> baselines = new ArrayList<>();
    List<Candidate> others = new ArrayList<>();
    tasks.forEach(
        (name, task) -> {
          Method method = Method.of(task);
          String label = tasks.size() > 1 ? name + ", " : "";
          if (!method.needsModel()) {
            baselines.add(new Candidate(label + ModelCatalog.NONE, method, ModelCatalog.NONE));
          }
          Map<String, Method> variants =
              new LinkedHashMap<>(prompts.isEmpty() ? Map.of(label, method) : Map.of());
          prompts.forEach(
              (file, prompt) ->
                  variants.put(
                      label + file + ", ",
                      Method.of(
                          Task.fromJson(((ObjectNode) task.toJson()).put("prompt", prompt)))));
          variants.forEach(
              (prefix, variant) ->
                  models.stream()
                      .filter(model -> isTagger.test(model) == variant.needsTagger())
                      .forEach(model -> others.add(new Candidate(prefix + model, variant, model))));
        });
    for (String model : models) {
      if (others.stream().noneMatch(candidate -> candidate.model().equals(model))) {
        throw new BadInputException(
            "no task suits the model "
                + model
                + "; a tagger goes with strategy: tagger, and a language model with the others");
      }
    }
    baselines.addAll(others);
    if (baselines.isEmpty()) {
      throw new BadInputException(
          "these tasks need a model, and none is given; name one with --model");
    }
    return baselines;
  }
}
