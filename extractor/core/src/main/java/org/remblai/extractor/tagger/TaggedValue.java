package org.remblai.extractor.tagger;

import java.util.List;
import java.util.stream.Stream;
import org.remblai.common.passage.Range;

/**
 * A value as the tagger marked it.
 *
 * @param runs of tokens; two for a value in two spans
 * @param opens whether a record begins with it
 */
record TaggedValue(int slot, List<Range> runs, double probability, boolean opens) {
  int start() {
    return runs.get(0).from();
  }

  TaggedValue resumedBy(TaggedValue rest) {
    return new TaggedValue(
        slot,
        Stream.concat(runs.stream(), rest.runs.stream()).toList(),
        probability * rest.probability,
        opens);
  }
}
