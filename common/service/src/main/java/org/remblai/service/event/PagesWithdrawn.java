package org.remblai.service.event;

import java.util.List;
import java.util.Map;

/**
 * Tells the register of one part of a withdrawal.
 *
 * @param part from 1 to {@code parts}
 * @param total how many pages the whole withdrawal newly took out or erased
 * @param runs every run of the collection, with those of its other pages whose prediction may quote
 *     these, because its last entry ran on overleaf
 */
public record PagesWithdrawn(
    String collection,
    long revision,
    int part,
    int parts,
    long total,
    boolean erased,
    List<String> pages,
    Map<String, List<String>> runs)
    implements Event {
  /** Sets these events apart from the others of their topic. */
  public static final String KEY_PREFIX = "withdrawn/";

  @Override
  public String topic() {
    return Topics.RUNS;
  }

  @Override
  public String key() {
    return KEY_PREFIX + collection;
  }
}
