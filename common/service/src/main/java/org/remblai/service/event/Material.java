package org.remblai.service.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;

/**
 * What the services in the middle need for a page, since they hold nothing themselves.
 *
 * @param page null when its file could not be read
 * @param next its neighbour, on which its last entry may end
 * @param truth for the aligner alone; the extractor passes it on unread
 * @param instrument present whenever the truth is
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Material(
    Task task,
    @Nullable Page page,
    @Nullable Page next,
    @Nullable JsonNode truth,
    @Nullable JsonNode instrument) {}
