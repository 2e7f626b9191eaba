package org.remblai.service.event;

/**
 * Tells the register that a collection's truth has reached a version, even when no run follows it.
 */
public record TruthAnnounced(String collection, int truth) implements Event {
  /** Sets these events apart from those of runs, whose topic they share. */
  public static final String KEY_PREFIX = "truth/";

  @Override
  public String topic() {
    return Topics.RUNS;
  }

  @Override
  public String key() {
    return KEY_PREFIX + collection;
  }
}
