package org.remblai.register.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An alert that the register keeps, as its routes, its topic and the webhook give it.
 *
 * @param id from 1, in the order in which alerts were raised
 * @param date when it was raised, in ISO 8601
 * @param acknowledged when someone first acknowledged it; null until then
 * @param link the run's page
 * @param exampleLinks the view of each example
 */
public record RunAlert(
    long id,
    String date,
    String run,
    String collection,
    String task,
    String system,
    @JsonUnwrapped Alert alert,
    @Nullable String acknowledged,
    String link,
    List<String> exampleLinks) {

  /** The view of a run's page, below the address of the run. */
  public static String link(String runLink, String page) {
    return runLink + "/page?id=" + URLEncoder.encode(page, UTF_8);
  }
}
