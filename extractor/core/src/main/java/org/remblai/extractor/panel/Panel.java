package org.remblai.extractor.panel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.extractor.method.Method;

/**
 * The voters of a task's {@code panel}. Reading it opens no file and reaches no server.
 *
 * @param timeLimit for one voter on one page
 * @param fragments how long texts are split; the vote reads them
 */
public record Panel(List<Voter> voters, Duration timeLimit, Settings fragments) {
  private static final int MOST_VOTERS = 64;
  private static final int USUAL_SECONDS = 600;
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}._+-]+");

  /** Checks the panel of a task that has one; a fault is a {@link BadInputException}. */
  public static Panel of(Task task) {
    Settings panel = task.panel().allow("voters", "time-limit", "fragments");
    Map<String, Voter> voters = new LinkedHashMap<>();
    for (Settings member : panel.get("voters").items()) {
      for (Voter voter : voters(task, member)) {
        if (voters.putIfAbsent(voter.name(), voter) != null) {
          throw member.complaint(
              "makes a second voter called " + voter.name() + "; give it another name");
        }
      }
    }
    if (voters.size() < 2 || voters.size() > MOST_VOTERS) {
      throw panel
          .get("voters")
          .complaint(
              "makes %d, and a vote takes from 2 to %d; list them as {model: NAME, prompts: [FILE, FILE]} or {import: FILE}"
                  .formatted(voters.size(), MOST_VOTERS));
    }
    return new Panel(
        List.copyOf(voters.values()),
        Duration.ofSeconds(panel.get("time-limit").whole(1, 86_400, USUAL_SECONDS)),
        panel.get("fragments"));
  }

  /** Whether a task lists voters. Its panel may hold fragments alone, for {@code remblai vote}. */
  public static boolean isIn(Task task) {
    return task.panel().get("voters").present();
  }

  /** A voter's model as {@code --model} would take it in the working directory. */
  public static String locate(String model, Path taskFile) {
    try {
      Path file = taskFile.resolveSibling(model);
      return Files.isRegularFile(file) ? file.toAbsolutePath().toString() : model;
    } catch (InvalidPathException notAPath) {
      return model;
    }
  }

  /** The same task with each model and each import respelt. Its voters keep their names. */
  public static Task resolved(
      Task task, UnaryOperator<String> model, UnaryOperator<String> imported) {
    of(task);
    ObjectNode panel = task.panel().json().deepCopy();
    ArrayNode members = panel.putArray("voters");
    for (Settings given : task.panel().get("voters").items()) {
      ObjectNode member =
          given.json().isTextual()
              ? Json.object().put("model", given.text())
              : given.json().deepCopy();
      boolean isImport = member.hasNonNull("import");
      String key = isImport ? "import" : "model";
      String source = member.path(key).asText();
      member.put("name", name(given.get("name"), source));
      members.add(member.put(key, (isImport ? imported : model).apply(source)));
    }
    return derived(task, task.prompt(), task.extract(), Settings.of(panel, "the panel"));
  }

  /** The same task with no panel. */
  public static Task without(Task task) {
    return derived(task, task.prompt(), task.extract(), Task.unnamed().panel());
  }

  /**
   * All that decides the ballots and the vote, apart from the identity of each model and the digest
   * of each import. It holds no path and no address.
   */
  public JsonNode describe() {
    ObjectNode description = Json.object();
    ObjectNode members = description.putObject("voters");
    for (Voter voter : voters) {
      members.set(
          voter.name(),
          voter instanceof Voter.Asked asked
              ? Method.of(asked.task()).describe()
              : Json.object().put("strategy", "import"));
    }
    return fragments.present() ? description.set("fragments", fragments.json()) : description;
  }

  /**
   * Waits for one voter's work on one page. Past the time limit it is cancelled, and gives nothing.
   */
  public <T> Optional<T> await(Future<T> work) {
    try {
      return Optional.of(work.get(timeLimit.toMillis(), TimeUnit.MILLISECONDS));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreachableException("the panel was interrupted; run again", e);
    } finally {
      work.cancel(true);
    }
  }

  /** Why a voter failed when {@link #await} gave nothing. */
  public String overdue() {
    return "it gave no result within " + timeLimit.toSeconds() + " s; raise the panel's time-limit";
  }

  private static List<Voter> voters(Task task, Settings member) {
    if (member.json().isTextual()) {
      String model = member.text();
      return List.of(asked(task, nameOf(model), model, task.prompt(), task.extract()));
    }
    if (member.get("import").present()) {
      String path = member.allow("name", "import").get("import").text();
      return List.of(new Voter.Imported(name(member.get("name"), path), path));
    }
    String model =
        member.allow("name", "model", "prompts", "extract", "import").get("model").text();
    String name = name(member.get("name"), model);
    Settings extract = extract(task.extract(), member.get("extract"), name);
    Settings given = member.get("prompts");
    List<Settings> prompts = given.json().isTextual() ? List.of(given) : given.items();
    if (prompts.isEmpty()) {
      return List.of(asked(task, name, model, task.prompt(), extract));
    }
    return prompts.stream()
        .map(file -> asked(task, name + "+" + nameOf(file.text()), model, task.file(file), extract))
        .toList();
  }

  private static Voter asked(
      Task task, String name, String model, @Nullable String prompt, Settings extract) {
    Task own = derived(task, prompt, extract, Task.unnamed().panel());
    Method.of(own);
    return new Voter.Asked(name, model, own);
  }

  private static Task derived(
      Task task, @Nullable String prompt, Settings extract, Settings panel) {
    return new Task(
        task.name(),
        task.schema(),
        prompt,
        extract,
        task.compare(),
        panel,
        task.unit(),
        task.continues(),
        task.files());
  }

  /** A voter's keys are laid over the task's, or replace them when they name another strategy. */
  private static Settings extract(Settings shared, Settings own, String voter) {
    if (own.members().isEmpty()) {
      return shared;
    }
    Settings strategy = own.get("strategy");
    if (shared.members().isEmpty()
        || (strategy.present() && !strategy.json().equals(shared.get("strategy").json()))) {
      return own;
    }
    ObjectNode merged = shared.json().deepCopy();
    own.members().forEach((key, value) -> merged.set(key, value.json()));
    return Settings.of(Json.object().set("extract", merged), "the voter " + voter).get("extract");
  }

  private static String name(Settings given, String source) {
    if (given.present() && !NAME.matcher(given.text()).matches()) {
      throw given.complaint("must also do as a file name; use letters, digits and . _ + -");
    }
    return given.text(nameOf(source));
  }

  /** The last part of a path or a model's name. An address may hold a key, so it is never used. */
  private static String nameOf(String source) {
    if (source.matches("(?i)https?://[^#]*")) {
      return "server";
    }
    return source
        .replaceFirst("[/\\\\]+$", "")
        .replaceFirst(".*[/\\\\#]", "")
        .replaceFirst("(?<=.)\\.[A-Za-z]+$", "")
        .replaceAll("[^\\p{L}\\p{M}\\p{N}._+-]", "-");
  }
}
