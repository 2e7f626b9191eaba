package org.remblai.common.document;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.function.Consumer;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.text.Decoding;

/**
 * Reads predictions as JSON Lines in which each line stands alone: one that is refused does not
 * stop the rest.
 */
public final class IndependentLines {
  /** Hears of a line that was refused. The message names the line too. */
  public interface Refusals {
    void refuse(int line, String message);
  }

  private IndependentLines() {}

  /**
   * Gives each document to the action, which may refuse it with a {@link BadInputException}.
   *
   * @param longest the most characters in a line; no more are ever held
   */
  public static void read(Path file, int longest, Consumer<Document> action, Refusals refusals) {
    try (Reader reader = Decoding.open(file)) {
      StringBuilder text = new StringBuilder();
      char[] buffer = new char[8192];
      int line = 1;
      for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n') {
            take(new JsonText(text.toString(), file, line++), longest, action, refusals);
            text.setLength(0);
          } else if (text.length() <= longest) {
            text.append(buffer[i]);
          }
        }
      }
      take(new JsonText(text.toString(), file, line), longest, action, refusals);
    } catch (IOException e) {
      throw BadInputException.of(file, e);
    }
  }

  /** One line's prediction. A model's reply that was cut off is a failed page, not a bad line. */
  public static Document parse(String json, Path file, int line) {
    return new JsonText(json, file, line).page(new HashMap<>()).parsePrediction(why -> {});
  }

  private static void take(
      JsonText line, int longest, Consumer<Document> action, Refusals refusals) {
    String bare = line.text().replaceFirst("^\uFEFF", "").strip();
    try {
      if (line.text().length() > longest) {
        throw new BadInputException(
            "it has more than " + longest + " characters; give each page a line of its own");
      }
      if (!bare.isEmpty() && !bare.startsWith("```")) {
        action.accept(parse(bare, line.file(), line.firstLine()));
      }
    } catch (BadInputException e) {
      String cause = String.valueOf(e.getMessage()).replace(line.place() + ": ", "");
      refusals.refuse(line.firstLine(), "line " + line.firstLine() + ": " + cause);
    }
  }
}
