package org.remblai.extractor.tagger.labelling;

import java.util.List;
import org.remblai.common.passage.Range;

/**
 * A place where a value may be printed.
 *
 * @param runs of tokens; two for a value in two spans
 * @param cost in edits
 */
record Match(List<Range> runs, double cost) {
  Range first() {
    return runs.get(0);
  }

  Range hull() {
    return new Range(first().from(), runs.get(runs.size() - 1).to());
  }
}
