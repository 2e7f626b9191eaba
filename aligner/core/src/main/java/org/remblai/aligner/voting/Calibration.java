package org.remblai.aligner.voting;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.document.Document;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.common.text.Decoding;

/**
 * What a panel learnt from pages with truth. It applies to new pages with no truth and no model
 * call. Its JSON is stored: keep it readable.
 */
public final class Calibration {
  /** It rises whenever the same ballots and calibration could give another confidence. */
  private static final int FORMAT = 1;

  /**
   * The stored form.
   *
   * @param compare as the task gave it, where {@code instrument} is what that came to
   * @param scaling null, as {@code acceptance} is, when there was too little truth
   */
  record Content(
      int format,
      List<String> voters,
      JsonNode compare,
      JsonNode instrument,
      JsonNode fragments,
      VoterAccuracy trackRecord,
      @Nullable PlattScaling scaling,
      @Nullable Acceptance acceptance,
      List<String> pages) {}

  private final Content content;
  private final Set<String> pages;
  private final VoterWeights standing;

  private Calibration(Content content) {
    this.content = content;
    pages = Set.copyOf(content.pages());
    standing =
        new VoterWeights(List.copyOf(content.voters()), content.trackRecord(), VoterAccuracy.NONE);
  }

  static Calibration of(
      Task task,
      Instrument instrument,
      List<String> voters,
      VoterAccuracy record,
      @Nullable PlattScaling scaling,
      @Nullable Acceptance acceptance,
      List<String> pages) {
    return new Calibration(
        new Content(
            FORMAT,
            voters,
            stored(task.compare()),
            instrument.toJson(),
            stored(Voting.fragments(task)),
            record,
            scaling,
            acceptance,
            pages));
  }

  /** Reads a file that holds {@link #toJson}. */
  public static Calibration read(Path file) {
    try {
      return fromJson(Json.MAPPER.readTree(Decoding.read(file)));
    } catch (JsonProcessingException e) {
      throw new BadInputException(file + ": " + damaged(e).getMessage(), e);
    } catch (BadInputException e) {
      throw e.getMessage().startsWith(file.toString())
          ? e
          : new BadInputException(file + ": " + e.getMessage(), e);
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Calibration fromJson(JsonNode json) {
    if (json.path("format").asInt() > FORMAT) {
      throw new BadInputException(
          "the calibration is of format %s, and this version reads %d; upgrade Remblai"
              .formatted(json.get("format"), FORMAT));
    }
    if (!json.isObject() || !json.path("digest").asText().equals(digest(json.deepCopy()))) {
      throw damaged(new IllegalArgumentException("its digest does not match its content"));
    }
    try {
      return new Calibration(Json.MAPPER.treeToValue(json, Content.class));
    } catch (JsonProcessingException e) {
      throw damaged(e);
    }
  }

  /** With its keys sorted, and its digest among them. */
  @JsonValue
  public JsonNode toJson() {
    ObjectNode json = Json.read(Json.canonical(content), ObjectNode.class);
    return json.put("digest", digest(json));
  }

  /** The SHA-256 that names this version in a scope. */
  public String digest() {
    return toJson().path("digest").asText();
  }

  /** Whether it gives chances; with too little truth it gives raw shares. */
  public boolean calibrated() {
    return content.scaling() != null;
  }

  /** The ids of the pages that it was fitted on, which cannot measure it. */
  public Set<String> pages() {
    return pages;
  }

  public List<String> mostAccurateFirst() {
    return content.voters().stream()
        .sorted(
            Comparator.comparingDouble(
                voter -> -Objects.requireNonNullElse(trackRecord().voter(voter).share(), 0.0)))
        .toList();
  }

  /** A voter's weight over all fields. Weights add up to 1. */
  public double weight(String voter) {
    return Reliability.rounded(standing.weights()[content.voters().indexOf(voter)]);
  }

  /** Whether a value is doubtful as soon as one voter of average weight gives another. */
  public boolean oneDissentRejects() {
    double share = 1 - 1.0 / content.voters().size();
    PlattScaling scaling = content.scaling();
    Double threshold = threshold();
    return scaling == null
        || threshold == null
        || scaling.apply(new VoteSupport("", share, share, 1)) < threshold;
  }

  public VoterAccuracy trackRecord() {
    return content.trackRecord();
  }

  public @Nullable Acceptance acceptance() {
    return content.acceptance();
  }

  /** The least confidence that needs no review; null when none is high enough. */
  public @Nullable Double threshold() {
    Acceptance acceptance = content.acceptance();
    return acceptance == null ? Double.valueOf(Voting.UNANIMOUS) : acceptance.threshold();
  }

  /** Refuses voters that it was not fitted with. */
  public void checkVoters(Collection<String> voters) {
    for (String voter : voters) {
      if (!content.voters().contains(voter)) {
        throw new BadInputException(
            "the calibration knows no voter %s, only %s; give it the name that it was fitted under, or fit again"
                .formatted(voter, String.join(", ", content.voters())));
      }
    }
  }

  VoterWeights standing() {
    return standing;
  }

  @Nullable PlattScaling scaling() {
    return content.scaling();
  }

  /** What it was fitted under. A task may be silent on that, but may not say otherwise. */
  VotedDocument layout(Task task) {
    checkSame(task.compare(), content.compare());
    checkSame(Voting.fragments(task), content.fragments());
    return new VotedDocument(
        Instrument.fromJson(content.instrument()),
        Settings.of(content.fragments(), "the calibration"));
  }

  private static void checkSame(Settings said, JsonNode fitted) {
    if (said.present() && !digest(said.json()).equals(digest(fitted))) {
      throw said.complaint(
          "is not what the calibration was fitted under; fit it again with `remblai vote --fit-truth`");
    }
  }

  private static JsonNode stored(Settings settings) {
    return settings.present() ? settings.json() : NullNode.getInstance();
  }

  /** It is the same however a database or an editor orders keys and spells numbers. */
  private static String digest(JsonNode json) {
    JsonNode bare = json instanceof ObjectNode object ? object.deepCopy().without("digest") : json;
    return new Document("", bare).digest();
  }

  private static BadInputException damaged(Exception cause) {
    return new BadInputException(
        "this is no calibration, or one that was changed; make one with `remblai vote --fit-truth TRUTH --save-calibration FILE`",
        cause);
  }
}
