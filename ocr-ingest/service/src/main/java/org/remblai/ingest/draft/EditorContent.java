package org.remblai.ingest.draft;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Page;
import org.remblai.ingest.sample.Use;

/**
 * What the editor shows of a page, and does not change.
 *
 * @param overleaf the first lines of its neighbour, on which its last record may end
 * @param oneRecord whether the task takes the whole page as one record
 * @param truth null when the page has none
 * @param sample null when it is in none
 */
public record EditorContent(
    Page page,
    String textDigest,
    @Nullable String overleaf,
    EditorForm form,
    boolean oneRecord,
    @Nullable JsonNode truth,
    List<Start> starts,
    List<ScanSize> scans,
    @Nullable Turn sample) {

  /** A system's records for the page, from which a draft may begin. */
  public record Start(String system, JsonNode data, @Nullable JsonNode grounding) {}

  /** A sheet whose scan the service holds, with the size of the original in pixels. */
  public record ScanSize(int sheet, int width, int height) {}

  /**
   * The page's place in its sample.
   *
   * @param next the next page of the sample that has no truth, if there is one
   */
  public record Turn(Use use, int position, int size, @Nullable String next) {}
}
