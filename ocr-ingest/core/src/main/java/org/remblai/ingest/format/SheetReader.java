package org.remblai.ingest.format;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The sheets of one file, read one at a time so that a volume need not fit in memory. */
public interface SheetReader extends Closeable {
  /** The next sheet, or null at the end. A {@link BadInputException} ends the file. */
  @Nullable ParsedSheet next() throws IOException;
}
