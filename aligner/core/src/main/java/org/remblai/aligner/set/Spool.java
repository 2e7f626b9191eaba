package org.remblai.aligner.set;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/** Keeps bytes for later: in memory up to a budget, and past it in a temporary file. */
public final class Spool implements AutoCloseable {
  private static final long BUDGET = 32L << 20;

  private long free;
  private @Nullable FileChannel file;
  private long fileSize;

  public Spool() {
    this(BUDGET);
  }

  Spool(long budget) {
    free = budget;
  }

  /** Keeps the bytes, and returns the way to take them back. */
  public synchronized Supplier<byte[]> keep(byte[] bytes) {
    int length = bytes.length;
    if (length <= free) {
      free -= length;
      return () -> release(bytes);
    }
    long start = fileSize;
    fileSize += length;
    try {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        file().write(rest, start + rest.position());
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return () -> read(start, length);
  }

  private synchronized byte[] release(byte[] bytes) {
    free += bytes.length;
    return bytes;
  }

  private synchronized byte[] read(long start, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    try {
      while (bytes.hasRemaining()) {
        if (file().read(bytes, start + bytes.position()) < 0) {
          throw new IOException("it was cut short");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return bytes.array();
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("remblai-", ".spool"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  @Override
  public synchronized void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static BadInputException failure(IOException cause) {
    return new BadInputException(
        "%s: a temporary file failed (%s); make room there"
            .formatted(System.getProperty("java.io.tmpdir"), cause.getMessage()),
        cause);
  }
}
