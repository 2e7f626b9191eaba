package org.remblai.aligner.record;

import java.util.List;
import org.remblai.aligner.comparator.Value;

/** The value of a field that holds a list. */
public record Entries(List<Entry> list) implements Value {
  @Override
  public long fingerprint() {
    long fingerprint = 0;
    for (Entry entry : list) {
      fingerprint = Value.mix(fingerprint, entry.fingerprint());
    }
    return fingerprint;
  }

  @Override
  public String toString() {
    return "#" + fingerprint();
  }
}
