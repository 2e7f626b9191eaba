package org.remblai.common.passage;

/** A range of {@code String} indices; {@code to} is excluded. */
public record Range(int from, int to) {
  public boolean overlaps(Range other) {
    return from < other.to && other.from < to;
  }

  public boolean contains(Range other) {
    return from <= other.from && other.to <= to;
  }

  public int length() {
    return to - from;
  }

  public String of(String text) {
    return text.substring(from, to);
  }
}
