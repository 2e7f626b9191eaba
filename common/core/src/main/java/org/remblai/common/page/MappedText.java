package org.remblai.common.page;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A growing text in which each {@code char} knows the original code points that gave it. */
final class MappedText {
  private char[] chars;
  private int[] starts;
  private int[] ends;
  private int length;
  private @Nullable String string;

  MappedText(int capacity) {
    chars = new char[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
  }

  int length() {
    return length;
  }

  /** Where in the original the text so far ends. */
  int originalEnd() {
    return length == 0 ? 0 : ends[length - 1];
  }

  void add(char c, int start, int end) {
    reserve(1);
    chars[length] = c;
    starts[length] = start;
    ends[length++] = end;
  }

  void add(String text, int start, int end) {
    for (int i = 0; i < text.length(); i++) {
      add(text.charAt(i), start, end);
    }
  }

  /** Adds another text from an index to its end. */
  void add(MappedText other, int from) {
    int count = other.length - from;
    reserve(count);
    System.arraycopy(other.chars, from, chars, length, count);
    System.arraycopy(other.starts, from, starts, length, count);
    System.arraycopy(other.ends, from, ends, length, count);
    length += count;
  }

  void dropLast(int count) {
    length -= count;
    string = null;
  }

  /** The first index from {@code from} on whose character comes from this offset or a later one. */
  int indexOf(int offset, int from) {
    int low = from;
    for (int high = length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (starts[middle] < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  Span span(int from, int to) {
    Objects.checkFromToIndex(from, to, length);
    int start = from < length ? starts[from] : originalEnd();
    return new Span(start, from == to ? start : ends[to - 1]);
  }

  private void reserve(int more) {
    string = null;
    if (length + more > chars.length) {
      int capacity = Math.max(length + more, 2 * length);
      chars = Arrays.copyOf(chars, capacity);
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
    }
  }

  @Override
  public String toString() {
    if (string == null) {
      string = new String(chars, 0, length);
    }
    return string;
  }
}
