package org.remblai.ingest.source;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Unit;
import org.remblai.ingest.format.OcrFormat;

/** Finds the images and PDFs among a user's files and folders. */
public final class ScanListing {
  private ScanListing() {}

  /**
   * The scans in order, by the ids that {@link PageSource#local} would give them.
   *
   * @param refusals hears of a file that was named, or is named like a scan, and is none
   */
  public static Map<String, Path> of(List<Path> filesOrFolders, Consumer<String> refusals) {
    Map<String, Path> scans = new LinkedHashMap<>();
    for (Path path : filesOrFolders) {
      for (SourceFile entry : Disk.entries(path, ReadOptions.of(Unit.PAGE))) {
        Path file = requireNonNull(entry.content().file());
        if (entry.is(OcrFormat.IMAGE) || entry.is(OcrFormat.PDF)) {
          Path other = scans.putIfAbsent(entry.id(), file);
          if (other != null
              && !other.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
            throw new BadInputException(
                "%s and %s would both have the id %s; keep one, or put each in a folder of its own and give the folder above"
                    .formatted(other, file, entry.id()));
          }
        } else if (entry.chosen()
            || OcrFormat.isNamedAsImage(entry.path())
            || OcrFormat.ending(entry.path()).equals("pdf")) {
          refusals.accept(
              entry.kind() instanceof SourceFile.Unknown unknown
                  ? unknown.message()
                  : file + ": it is no image or PDF; give a scan, or a folder of scans");
        }
      }
    }
    return scans;
  }
}
