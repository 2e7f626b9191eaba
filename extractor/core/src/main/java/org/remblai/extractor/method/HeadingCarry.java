package org.remblai.extractor.method;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.outcome.Headings;
import org.remblai.common.page.Page;

/**
 * Carries headings through pages that come in their order. They hold from one neighbour to the
 * next, and end at a page that is none, or that failed and may have had another.
 */
public final class HeadingCarry {
  private final Map<String, JsonNode> inForce = new TreeMap<>();
  private @Nullable String expected;

  /**
   * Moves on to a page, and gives the values in force that its records wait for.
   *
   * @param next its neighbour
   * @param headings null if it failed
   */
  public Map<String, JsonNode> advance(
      Page page, @Nullable Page next, @Nullable Headings headings) {
    if (headings == null || !page.id().equals(expected)) {
      inForce.clear();
    }
    expected = next == null ? null : next.id();
    Map<String, JsonNode> awaited = new TreeMap<>(inForce);
    if (headings != null) {
      awaited.keySet().retainAll(headings.openFields());
      inForce.putAll(headings.last());
    }
    return awaited;
  }

  /** Moves on to a page, and gives its ballot with those values filled in. */
  public Ballot fill(Page page, @Nullable Page next, Ballot ballot) {
    return Headings.fill(
        ballot, advance(page, next, ballot.data() == null ? null : ballot.headings()));
  }
}
