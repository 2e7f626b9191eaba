package org.remblai.ingest.format;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.text.Decoding;

/**
 * The bytes of one file, wherever they lie.
 *
 * @param name what to call it in a message
 * @param file the bytes on disk, if they are there
 * @param encoding the one that the user named, if any
 */
public record Content(
    String name, IOSupplier<InputStream> bytes, @Nullable Path file, @Nullable Charset encoding) {

  public static Content of(String name, Path file, @Nullable Charset encoding) {
    return new Content(name, () -> Files.newInputStream(file), file, encoding);
  }

  public BadInputException refusal(String causeAndRemedy) {
    return new BadInputException(name + ": " + causeAndRemedy);
  }

  public BadInputException refusal(int line, String causeAndRemedy) {
    return new BadInputException(name + ", line " + line + ": " + causeAndRemedy);
  }

  /** The sentence for a failure to read this file. */
  public String explain(Exception failure) {
    Throwable cause =
        failure instanceof UncheckedIOException ? requireNonNull(failure.getCause()) : failure;
    if (cause instanceof BadInputException refusal) {
      return refusal.getMessage();
    } else if (cause instanceof NeedsOcrException) {
      return String.valueOf(cause.getMessage());
    } else if (cause instanceof CharacterCodingException) {
      String wrong = encoding == null ? "its encoding cannot be told" : "it is not in " + encoding;
      return name + ": " + wrong + "; name the right one with --encoding";
    } else if (cause instanceof AccessDeniedException) {
      return name + ": permission denied; check who owns it";
    } else if (cause instanceof NoSuchFileException) {
      return name + ": no such file; check the path";
    }
    return name + ": it cannot be read (" + cause.getMessage() + "); get a fresh copy";
  }

  BadInputException tooLarge(String what, int limit) {
    return refusal(what + " is over the limit of " + limit / OcrLimits.MEGABYTE + " MB; split it");
  }

  /** All of it as text, unless it has more than {@code limit} bytes. */
  public String text(int limit) throws IOException {
    try (InputStream in = bytes.get()) {
      byte[] all = in.readNBytes(limit + 1);
      if (all.length > limit) {
        throw tooLarge("the file", limit);
      }
      return encoding == null ? Decoding.read(all) : Decoding.read(all, encoding);
    }
  }

  /** For a library that needs a file: this one, or a copy that closing deletes. */
  public OnDisk onDisk() throws IOException {
    if (file != null) {
      return new OnDisk(file, false);
    }
    OnDisk copy = new OnDisk(Files.createTempFile("remblai-", null), true);
    try (InputStream in = bytes.get();
        OutputStream out = Files.newOutputStream(copy.path())) {
      in.transferTo(out);
      return copy;
    } catch (IOException | RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  /** A stream that fails once it has given more than {@code limit} bytes. */
  public static InputStream bounded(InputStream in, long limit, String complaint)
      throws IOException {
    return BoundedInputStream.builder()
        .setInputStream(in)
        .setMaxCount(limit + 1)
        .setOnMaxCount(
            (most, count) -> {
              throw new BadInputException(complaint);
            })
        .get();
  }

  /** A file to be read by its path. */
  public record OnDisk(Path path, boolean temporary) implements Closeable {
    @Override
    public void close() throws IOException {
      if (temporary) {
        Files.deleteIfExists(path);
      }
    }
  }
}
