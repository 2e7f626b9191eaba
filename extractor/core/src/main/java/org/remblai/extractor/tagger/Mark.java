package org.remblai.extractor.tagger;

import java.util.List;
import java.util.stream.Stream;
import org.remblai.extractor.text.Range;

/**
 * A value as the tagger marked it.
 *
 * @param runs of tokens; two for a value in two spans
 * @param opens whether a record begins with it
 */
record Mark(int slot, List<Range> runs, double probability, boolean opens) {
  int start() {
    return runs.get(0).from();
  }

  Mark resumedBy(Mark rest) {
    return new Mark(
        slot,
        Stream.concat(runs.stream(), rest.runs.stream()).toList(),
        probability * rest.probability,
        opens);
  }
}
