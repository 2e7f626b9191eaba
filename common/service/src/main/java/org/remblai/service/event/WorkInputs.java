package org.remblai.service.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;

/**
 * What the services in the middle need for a page, since they hold nothing themselves.
 *
 * @param page null when its file could not be read
 * @param next its neighbour, on which its last entry may end
 * @param truth for the aligner alone; the extractor passes it on unread
 * @param instrument present whenever the truth is
 * @param setApart whether the page was drawn for learning, and so measures no system
 * @param vote present for a panel
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record WorkInputs(
    Task task,
    @Nullable Page page,
    @Nullable Page next,
    @Nullable JsonNode truth,
    @Nullable JsonNode instrument,
    boolean setApart,
    @Nullable Vote vote) {

  /**
   * What a panel's vote needs beside the ballots of its models.
   *
   * @param imported the ballots of the voters that are imports
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Vote(List<Ballot> imported, @Nullable JsonNode calibration) {}
}
