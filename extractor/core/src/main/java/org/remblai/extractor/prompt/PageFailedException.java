package org.remblai.extractor.prompt;

/** Ends the work on one page. Its message is the cause. */
public final class PageFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public PageFailedException(String cause) {
    super(cause);
  }
}
