package org.remblai.ingest.sample;

import com.fasterxml.jackson.annotation.JsonValue;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;

/** What a sample's pages are set apart for. No page serves both. */
public enum Use {
  /** To train on, or to write prompts and patterns from. They are in no figure. */
  LEARNING,
  MEASURING;

  @JsonValue
  @Override
  public String toString() {
    return Settings.spelling(this);
  }

  public static Use named(String name) {
    return Settings.of(Json.object().put("use", name), "the request").get("use").choice(Use.class);
  }
}
