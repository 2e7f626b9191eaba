package org.remblai.cli.read;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Unit;
import org.remblai.ingest.source.ReadOptions;
import picocli.CommandLine.Option;

/** The options of every command that reads OCR files. */
public final class ReadFlags {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The files' encoding, such as windows-1252, whatever they declare.")
  @Nullable String encoding;

  @Option(names = "--group", paramLabel = "USE", description = "The METS file group to read.")
  @Nullable String group;

  public ReadOptions options(Unit unit) {
    return new ReadOptions(unit, charset(), group);
  }

  private @Nullable Charset charset() {
    try {
      return encoding == null
          ? null
          : Charset.forName(encoding.replaceFirst("(?i)^latin-", "latin"));
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "--encoding " + encoding + " is unknown; give a name such as UTF-8 or windows-1252", e);
    }
  }
}
