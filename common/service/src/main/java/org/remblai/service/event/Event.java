package org.remblai.service.event;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;

/** What one service tells another. A reader lets unknown keys by, and refuses a later version. */
@JsonPropertyOrder("version")
public interface Event {
  int VERSION = 1;

  /** The most that one page, truth document, extraction or outcome may weigh as JSON. */
  int PART_LIMIT = 8 << 20;

  /**
   * The most that Kafka must carry: a page, its neighbour, its truth, its extraction and a task.
   */
  int RECORD_LIMIT = 5 * PART_LIMIT + (1 << 20);

  /** From this weight on, a page may take seconds and much memory, and is kept apart. */
  int LARGE = 256 << 10;

  @JsonProperty
  default int version() {
    return VERSION;
  }

  String topic();

  /** Events with one key keep their order. */
  String key();

  /** Reads a record's value, which is null for a tombstone. */
  static <E extends Event> E decode(byte @Nullable [] json, Class<E> type) {

    try {
      int version = json == null ? 0 : version(json);
      if (version < 1 || version > VERSION) {
        throw new BadInputException(
            "the event has "
                + (version == 0 ? "no version" : "version " + version)
                + "; this build reads \"version\": "
                + VERSION);
      }
      return Json.MAPPER.readValue(json, type);
    } catch (IOException e) {
      String cause =
          e instanceof JsonProcessingException syntax
              ? syntax.getOriginalMessage()
              : e.getMessage();
      throw new BadInputException("the event is not the JSON expected (" + cause + ")", e);
    }
  }

  /** Reads no further than the version, which Remblai writes first; 0 when there is none. */
  private static int version(byte[] json) throws IOException {
    try (JsonParser parser =
        new FilteringParserDelegate(
            Json.MAPPER.createParser(json),
            new JsonPointerBasedFilter("/version"),
            TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
            false)) {
      return parser.nextToken() == JsonToken.VALUE_NUMBER_INT ? parser.getIntValue() : 0;
    }
  }
}
