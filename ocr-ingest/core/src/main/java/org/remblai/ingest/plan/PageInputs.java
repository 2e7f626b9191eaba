package org.remblai.ingest.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.digest.Sha256;

/**
 * All that one page's outcome depends on, within a run. Each part is the digest of some content.
 *
 * @param content null when the page has no text, or its file was refused
 * @param next its neighbour
 * @param imported its prediction in the run's import
 * @param setApart whether it was drawn for learning, and so is in no figure
 */
public record PageInputs(
    String page,
    @Nullable String content,
    @Nullable String next,
    @Nullable String truth,
    @Nullable String imported,
    boolean setApart) {

  /**
   * The key of the page's extraction. It leaves out the truth, the instrument and the run, so that
   * a change to those costs no model call.
   *
   * @param extractor a digest of the method and the model
   */
  public String extractionKey(String extractor) {
    return Sha256.of(String.join(" ", extractor, content, next, imported).getBytes(UTF_8));
  }

  SetDigest inCorpus() {
    return SetDigest.of(page, content == null ? "refused" : content);
  }
}
