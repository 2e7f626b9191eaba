package org.remblai.aligner.record;

/** A true record with a predicted one. In a merge or a split, one side stands for several. */
public record Pair(ComparedRecord truth, ComparedRecord prediction, double quality) {
  public boolean isGroup() {
    return truth.size() + prediction.size() > 2;
  }
}
