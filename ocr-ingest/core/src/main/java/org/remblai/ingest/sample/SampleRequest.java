package org.remblai.ingest.sample;

import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Task;

/**
 * Asks for a sample to be drawn or extended. The same request gives the same sample.
 *
 * @param size how many pages it is to hold in all; null to draw none
 * @param seed null for the sample's own, or the default for a new one
 * @param task the task whose schema the editor is to follow
 * @param adopt whether a sample for learning first takes the pages that have truth and are in no
 *     sample
 */
public record SampleRequest(
    @Nullable Integer size, @Nullable Long seed, @Nullable Task task, boolean adopt) {
  public static final long DEFAULT_SEED = 1;

  public SampleRequest {
    if (size != null && size < 1) {
      throw new BadInputException(
          "a sample of " + size + " pages holds nothing; give a size of 1 or more");
    }
  }
}
