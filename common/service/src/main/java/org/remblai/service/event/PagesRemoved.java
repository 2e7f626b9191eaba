package org.remblai.service.event;

import java.util.List;

/**
 * Tells the register that a run no longer has the outcomes of these pages from before a revision.
 */
public record PagesRemoved(String run, long revision, List<String> pages) implements Event {
  /** Sets these events apart from the others of their topic. */
  public static final String KEY_PREFIX = "removed/";

  @Override
  public String topic() {
    return Topics.RUNS;
  }

  @Override
  public String key() {
    return KEY_PREFIX + run;
  }
}
