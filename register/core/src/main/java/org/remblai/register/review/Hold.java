package org.remblai.register.review;

import org.remblai.common.failure.BadInputException;

/**
 * Says that a reviewer is looking at a value, so that others are given another.
 *
 * @param reviewer any text that tells this person or browser from the others
 */
public record Hold(String reviewer, String page, String pointer) {
  public static final int LONGEST_NAME = 100;

  public Hold {
    if (reviewer == null
        || page == null
        || pointer == null
        || reviewer.length() > LONGEST_NAME
        || (reviewer + page + pointer).contains("\0")) {
      throw new BadInputException(
          "a hold needs a page, a pointer, and a reviewer of at most "
              + LONGEST_NAME
              + " characters");
    }
  }

  public boolean isOn(ReviewQuestion question) {
    return page.equals(question.page()) && pointer.equals(question.pointer());
  }
}
