package org.remblai.extractor.tagger;

import java.util.List;
import java.util.Set;
import org.remblai.extractor.tagger.crf.CrfWeights;

/** A sequence model: its tags, numbered as its weights' labels are. */
public record Chain(List<Tag> tags, CrfWeights weights) {
  public Chain {
    tags = List.copyOf(tags);
    if (Set.copyOf(tags).size() != weights.labels() || tags.size() != weights.labels()) {
      throw new IllegalArgumentException("its weights do not fit its tags");
    }
  }

  /** The number of a tag, or -1 if the truth never showed it. */
  int label(Tag.Role role, int slot) {
    return tags.indexOf(new Tag(role, slot));
  }
}
