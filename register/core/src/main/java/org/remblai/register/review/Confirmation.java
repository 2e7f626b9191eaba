package org.remblai.register.review;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/**
 * Says that a person has read a whole page: every value is right, and no record is missing.
 *
 * @param prediction the digest of the prediction that was read, where it is known
 * @param seen as the page's values gave it; with it, no decision made since is confirmed unread
 * @param by the reviewer's name, where nobody is signed in
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Confirmation(
    String page, @Nullable String prediction, @Nullable Long seen, @Nullable String by) {
  public Confirmation {
    if (page == null) {
      throw new BadInputException("a confirmation lacks its page; give the page's id");
    }
  }
}
