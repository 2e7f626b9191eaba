package org.remblai.cli.read;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.task.Unit;
import org.remblai.common.text.Decoding;
import org.remblai.ingest.source.ReadOptions;
import picocli.CommandLine.Option;

/** The options of every command that reads OCR files. */
public class FileFlags {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The files' encoding, such as windows-1252, whatever they declare.")
  @Nullable String encoding;

  @Option(names = "--group", paramLabel = "USE", description = "The METS file group to read.")
  @Nullable String group;

  @Option(
      names = "--skip",
      paramLabel = "PATTERN",
      description =
          "Pass over the files whose name fits, such as '*.txt' beside ALTO. It can be repeated.")
  List<String> skipped = new ArrayList<>();

  public ReadOptions options(Unit unit) {
    return new ReadOptions(
        unit, encoding == null ? null : Decoding.named(encoding), group, skipped);
  }
}
