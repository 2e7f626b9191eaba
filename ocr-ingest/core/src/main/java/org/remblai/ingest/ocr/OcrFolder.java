package org.remblai.ingest.ocr;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.remblai.common.digest.Sha256;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.format.Content;

/** A folder with an hOCR file for each scan, named so that its pages have the scan's ids. */
public final class OcrFolder {
  /** Hidden, so that no reader takes the links in it for more scans. */
  private static final String LINKS = ".scans";

  /** How many scans were read, had been read before, and lack one page or all. */
  public record Counts(int read, int unchanged, int failed) {}

  private final Path folder;
  private final ScanOcr ocr;

  public OcrFolder(Path folder, ScanOcr ocr) {
    this.folder = folder.toAbsolutePath().normalize();
    this.ocr = ocr;
  }

  /**
   * Reads the scans whose file is missing or out of date. A file that Remblai did not write, which
   * may be someone's corrected OCR, is never replaced.
   *
   * @param scans by their ids
   * @param failures hears of each scan or page that fails
   */
  public Counts write(Map<String, Path> scans, Consumer<String> failures) throws IOException {
    Files.createDirectories(folder);
    Map<String, String> sources = new LinkedHashMap<>();
    Map<String, Content> due = new LinkedHashMap<>();
    int unchanged = 0;
    for (Map.Entry<String, Path> scan : scans.entrySet()) {
      Content content = Content.of(scan.getValue().toString(), scan.getValue(), null);
      try {
        String source = Sha256.ofJson(List.of(ScanFile.digest(content), ocr.engine()));
        if (isCurrent(file(scan.getKey()), source)) {
          unchanged++;
        } else {
          sources.put(scan.getKey(), source);
          due.put(scan.getKey(), content);
        }
      } catch (BadInputException | IOException e) {
        failures.accept(content.explain(e));
      }
    }
    int read = 0;
    try {
      ocr.expect(List.copyOf(due.values()));
      for (Map.Entry<String, Content> scan : due.entrySet()) {
        read +=
            write(scan.getKey(), scan.getValue(), sources.getOrDefault(scan.getKey(), ""), failures)
                ? 1
                : 0;
      }
    } finally {
      ocr.stop();
    }
    return new Counts(read, unchanged, scans.size() - read - unchanged);
  }

  private boolean write(String id, Content scan, String source, Consumer<String> failures)
      throws IOException {
    List<ScanOcr.PageOcr> pages = new ArrayList<>();
    ocr.pages(scan).forEachRemaining(pages::add);
    List<String> failed =
        pages.stream().map(ScanOcr.PageOcr::failure).filter(Objects::nonNull).toList();
    failed.forEach(failures);
    if (failed.size() < pages.size()) {
      String image = reference(Objects.requireNonNull(scan.file()), file(id));
      ScanOcr.save(file(id), HocrFile.of(pages, image, ocr.engine(), source));
    }
    return failed.isEmpty();
  }

  private Path file(String id) {
    return folder.resolve(id + ".hocr");
  }

  private static boolean isCurrent(Path file, String source) throws IOException {
    if (!Files.exists(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(1024), UTF_8);
      if (!head.contains("remblai-source")) {
        throw new BadInputException(
            file + ": it is there already, and not Remblai's; remove it, or give another --out");
      }
      return head.contains(HocrFile.mark(source));
    }
  }

  /**
   * The path from a file of OCR to its scan. The editor follows none that leaves the folder's
   * parent, so a scan from further off is reached through a link.
   */
  private String reference(Path given, Path file) throws IOException {
    Path scan = given.toAbsolutePath().normalize();
    Path beside = file.resolveSibling("");
    String name = String.valueOf(scan.getFileName());
    String path = beside.relativize(scan).toString().replace(File.separatorChar, '/');
    if (scan.startsWith(folder.resolveSibling("")) && !path.contains("\"")) {
      return path;
    }
    String link = LINKS + "/" + name.replace('"', '_');
    try {
      Files.createDirectories(beside.resolve(LINKS));
      Files.deleteIfExists(beside.resolve(link));
      Files.createSymbolicLink(beside.resolve(link), scan);
      return link;
    } catch (IOException | UnsupportedOperationException noLinksHere) {
      return path;
    }
  }
}
