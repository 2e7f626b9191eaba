package org.remblai.register.scope;

import java.util.List;

/** PLACEHOLDER: how the pages of some truth were chosen and made. */
public record Provenance() {

  /**
   * Clauses that say how a scope's truth was chosen and made, and what that means for its figures.
   */
  public static List<String> clauses(Scope scope) {
    return scope.truth() == null
        ? List.of()
        : List.of("its pages were not drawn at random, so it describes those pages only");
  }
}
