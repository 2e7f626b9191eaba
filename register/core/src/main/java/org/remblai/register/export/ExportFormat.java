package org.remblai.register.export;

import java.util.Arrays;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Settings;

/** How an export is written. */
public enum ExportFormat {
  JSONL("application/x-ndjson"),
  CSV("text/csv");

  private final String mediaType;

  ExportFormat(String mediaType) {
    this.mediaType = mediaType;
  }

  public static ExportFormat parse(String written) {
    return Arrays.stream(values())
        .filter(format -> format.toString().equals(written))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException("\"" + written + "\" is no format; give jsonl or csv"));
  }

  public String mediaType() {
    return mediaType + "; charset=utf-8";
  }

  @Override
  public String toString() {
    return Settings.spelling(this);
  }
}
