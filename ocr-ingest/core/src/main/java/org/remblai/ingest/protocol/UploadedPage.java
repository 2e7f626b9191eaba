package org.remblai.ingest.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Page;

/** One line of an upload of pages that the client has already read: a page, or a refusal. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record UploadedPage(@Nullable Page page, @Nullable Refusal refused) {}
