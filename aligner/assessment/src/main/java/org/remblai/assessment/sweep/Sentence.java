package org.remblai.assessment.sweep;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.common.page.Span;

/**
 * A sentence of a document, to be cited.
 *
 * @param text the document's own characters from {@code start} to {@code end}, less any furniture
 * @param start in code points, as is {@code end}
 * @param verbs the listed forms that make it a candidate, as it spells them
 * @param section the number of its section, or the title of one that has none
 * @param page where it starts, from 1
 * @param furniture the running headers, footers and page numbers that interrupt it
 * @param lead for an item that is parted from its colon: the words up to the colon
 */
public record Sentence(
    String text,
    int start,
    int end,
    List<String> verbs,
    @Nullable String section,
    int page,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Span> furniture,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String lead) {

  public boolean hasVerb() {
    return !verbs.isEmpty();
  }

  /** Its words on one line, after those that lead it. */
  public String wording() {
    return Normalising.DEFAULT.apply(lead == null ? text : lead + " " + text);
  }
}
