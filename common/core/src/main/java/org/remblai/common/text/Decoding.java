package org.remblai.common.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mozilla.universalchardet.ReaderFactory;
import org.remblai.common.failure.BadInputException;

/** The one place where the bytes of a user's text file become text. */
public final class Decoding {
  private Decoding() {}

  /** Opens a file in whatever encoding it has, past its byte order mark. */
  public static BufferedReader open(Path file) throws IOException {
    Files.size(file);
    return ReaderFactory.createBufferedReader(file.toFile(), UTF_8);
  }

  public static String read(Path file) {
    try (Reader reader = open(file)) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.toString();
    } catch (IOException e) {
      throw BadInputException.of(file, e);
    }
  }
}
