package org.remblai.aligner.finding;

import java.util.List;

/** What the page itself shows, for scoring that has it at hand. */
public interface PageEvidence {
  /** The findings again, with the owners that the page gives evidence for. */
  List<Finding> examine(Differences differences);

  /** The texts of the candidate statements that the sweep finds in the page. */
  List<String> swept();
}
