package org.remblai.service.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.remblai.common.failure.BadInputException;
import org.remblai.service.event.Event;

/**
 * A stream of JSON that refuses a text too large to be parsed safely. The limits are well above
 * what a document of {@link Event#PART_LIMIT} takes, however it is spaced or escaped.
 */
public final class BoundedJson extends InputStream {
  private static final int BYTES = 4 * Event.PART_LIMIT;

  /** A parsed value takes some hundred bytes, however short it is. */
  private static final int VALUES = Event.PART_LIMIT / 2;

  private final InputStream in;
  private final boolean byLine;
  private long line = 1;
  private int bytes;
  private int values;

  /** With {@code byLine} each line is a text of its own; otherwise {@link #nextText} begins one. */
  public BoundedJson(InputStream in, boolean byLine) {
    this.in = in;
    this.byLine = byLine;
  }

  public void nextText() {
    bytes = 0;
    values = 0;
  }

  @Override
  public int read() throws IOException {
    int next = in.read();
    if (next >= 0) {
      count(next);
    }
    return next;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = in.read(buffer, offset, length);
    for (int i = 0; i < read; i++) {
      count(buffer[offset + i]);
    }
    return read;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void count(int next) throws IOException {
    if (next == ',' || next == '{' || next == '[') {
      values++;
    }
    if (++bytes > BYTES || values > VALUES) {
      // A client that is still sending would not read the answer.
      in.transferTo(OutputStream.nullOutputStream());
      throw new BadInputException(
          "the request, line %d: too much JSON in one piece, where a page may weigh %d MB; send JSON Lines, with a line for each page"
              .formatted(line, Event.PART_LIMIT >> 20));
    }
    if (next == '\n') {
      line++;
    }
    if (byLine && (next == '\n' || next == '\r')) {
      nextText();
    }
  }
}
