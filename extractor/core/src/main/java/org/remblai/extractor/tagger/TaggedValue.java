package org.remblai.extractor.tagger;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.remblai.common.passage.Range;

/**
 * A value as the tagger marked it.
 *
 * @param runs of tokens; several for a value in several spans
 * @param role that of its first token
 */
record TaggedValue(int slot, List<Range> runs, double probability, Tag.Role role) {
  int start() {
    return runs.get(0).from();
  }

  int end() {
    return runs.get(runs.size() - 1).to();
  }

  TaggedValue resumedBy(TaggedValue rest) {
    return new TaggedValue(
        slot,
        Stream.concat(runs.stream(), rest.runs.stream()).toList(),
        probability * rest.probability,
        role);
  }

  /** With a later value of its field, and all that stands between them. */
  TaggedValue extendedTo(TaggedValue rest) {
    List<Range> joined = new ArrayList<>(runs);
    joined.add(new Range(joined.remove(runs.size() - 1).from(), rest.end()));
    return new TaggedValue(slot, joined, probability * rest.probability, role);
  }
}
