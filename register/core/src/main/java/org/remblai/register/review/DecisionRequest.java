package org.remblai.register.review;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Pointers;

/**
 * Asks for a decision on one value of a page.
 *
 * @param verdict null to take back the decision
 * @param value the correction, as JSON
 * @param text the correction as it was typed, in place of {@code value}
 * @param prediction the digest of the prediction that was looked at, where it is known
 * @param seen as the value's listing gave it; with it, the request overrules no decision made since
 * @param by the reviewer's name, where nobody is signed in
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record DecisionRequest(
    String page,
    String pointer,
    @Nullable Verdict verdict,
    @Nullable JsonNode value,
    @Nullable String text,
    @Nullable String prediction,
    @Nullable Long seen,
    @Nullable String by) {

  public DecisionRequest {
    if (page == null || pointer == null) {
      throw new BadInputException("a decision lacks its page or pointer; give both");
    }
    if (!pointer.isEmpty() && !pointer.startsWith("/")) {
      throw new BadInputException(
          "\"" + pointer + "\" is no JSON Pointer; give one such as /entries/0/name");
    }
    value = value == null || value.isNull() ? null : value;
    int corrections = (value == null ? 0 : 1) + (text == null ? 0 : 1);
    if (corrections != (verdict == Verdict.CORRECT ? 1 : 0)) {
      throw new BadInputException("only a correction takes a value or a text; give it exactly one");
    }
  }

  /** The page's decisions with this one made. */
  public PageDecisions applyTo(PageDecisions overlay, Typing typing) {
    JsonNode data = typing.report().data();
    overlay.checkSeen(prediction);
    if (!hasPlace(pointer, data)) {
      throw new BadInputException(
          "page %s has nothing at %s; take a pointer from the queue".formatted(page, pointer));
    }
    JsonNode written =
        text != null
            ? typing.read(text, pointer)
            : value != null ? typing.checked(value, pointer) : null;
    if (verdict == null) {
      return overlay.with(pointer, null);
    }
    return overlay.with(
        pointer,
        data.at(pointer).equals(written)
            ? new Decision(Verdict.ACCEPT, null)
            : new Decision(verdict, written));
  }

  /** A field may be absent, and so may the objects around it; an item of a list may not. */
  private static boolean hasPlace(String pointer, JsonNode data) {
    if (!data.at(pointer).isMissingNode()) {
      return true;
    }
    JsonNode parent = data.at(Pointers.parent(pointer));
    boolean vacant = parent.isMissingNode() || (parent.isNull() && !data.isNull());
    return parent.isObject()
        || (vacant
            && JsonPointer.compile(pointer).last().getMatchingIndex() < 0
            && hasPlace(Pointers.parent(pointer), data));
  }
}
