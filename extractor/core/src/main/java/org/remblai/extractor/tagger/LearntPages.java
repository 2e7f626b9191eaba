package org.remblai.extractor.tagger;

import java.nio.file.Path;
import java.util.Collection;

/** Tells which pages a tagger's file learnt from, for when one of them must be erased. */
public final class LearntPages {
  private LearntPages() {}

  /** The digests of their texts. */
  public static Collection<String> of(Path file) {
    return TaggerFile.read(file, file.toString()).manifest().pages().values();
  }
}
