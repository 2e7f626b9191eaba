package org.remblai.aligner.record;

import java.util.List;
import org.remblai.aligner.comparator.ComparedValue;

/** The value of a field that holds a list. */
public record RecordList(List<ComparedRecord> list) implements ComparedValue {
  @Override
  public long fingerprint() {
    long fingerprint = 0;
    for (ComparedRecord entry : list) {
      fingerprint = ComparedValue.mix(fingerprint, entry.fingerprint());
    }
    return fingerprint;
  }

  @Override
  public String toString() {
    return "#" + fingerprint();
  }
}
