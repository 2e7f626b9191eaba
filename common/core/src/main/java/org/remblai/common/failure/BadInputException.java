package org.remblai.common.failure;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Input that will never do, however often it is tried. The message is one sentence for the user:
 * the place, the cause and, after a semicolon, the remedy.
 */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A file that the user named could not be read or written. */
  public static BadInputException of(Path file, IOException cause) {
    String reason;
    if (cause instanceof NoSuchFileException) {
      reason = "no such file or folder; check the path";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied; check who owns it";
    } else if (cause instanceof CharacterCodingException) {
      reason = "its encoding cannot be told; save it as UTF-8";
    } else {
      reason = cause.getMessage() + "; check the path";
    }
    return new BadInputException(file + ": " + reason, cause);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
