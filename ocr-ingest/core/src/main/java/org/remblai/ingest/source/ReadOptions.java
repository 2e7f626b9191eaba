package org.remblai.ingest.source;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.remblai.common.task.Unit;

/**
 * How to read.
 *
 * @param encoding of every file, in place of the one that it declares or that is detected
 * @param group the {@code USE} of the METS file group to read, in place of the rule's choice
 */
public record ReadOptions(Unit unit, @Nullable Charset encoding, @Nullable String group) {
  public ReadOptions(Unit unit, @Nullable Charset encoding) {
    this(unit, encoding, null);
  }

  public static ReadOptions of(Unit unit) {
    return new ReadOptions(unit, null);
  }
}
