package org.remblai.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.remblai.ingest.format.Content;
import org.remblai.ingest.format.OcrFormat;
import org.remblai.ingest.format.OcrLimits;

/** A ZIP, read in place: no member is ever written under its own name. */
final class Archive implements Closeable {
  private final SourceFile entry;
  private final ZipFile zip;
  private final long size;

  private final List<SourceFile> members;

  /** Opens an archive, unless it is past the limits. */
  Archive(SourceFile entry, ReadOptions options) throws IOException {
    Path file = entry.content().file();
    if (file == null) {
      throw entry
          .content()
          .refusal(
              "it is an archive or an office document within an archive; unpack the outer one");
    }
    this.entry = entry;
    this.size = Files.size(file);
    this.zip = zip(file.toFile());
    try {
      this.members = list(options);
    } catch (RuntimeException e) {
      zip.close();
      throw e;
    }
  }

  /** With the ids that they would have if it were unpacked into a folder of its name. */
  List<SourceFile> members() {
    return members;
  }

  /** Windows writes names in the format's old code page; macOS in UTF-8, without saying so. */
  private static ZipFile zip(File file) throws IOException {
    try {
      return new ZipFile(file, UTF_8);
    } catch (ZipException e) {
      return new ZipFile(file, Charset.forName("IBM437"));
    }
  }

  private List<SourceFile> list(ReadOptions options) {
    Content content = entry.content();
    if (zip.getEntry("[Content_Types].xml") != null || zip.getEntry("mimetype") != null) {
      throw OcrFormat.officeRefusal(content);
    }
    double unpacked = zip.stream().mapToDouble(member -> Math.abs((double) member.getSize())).sum();
    long most =
        Math.min(OcrLimits.ZIP_BYTES, OcrLimits.ZIP_RATIO * size + 16L * OcrLimits.MEGABYTE);
    if (zip.size() > OcrLimits.ZIP_ENTRIES || unpacked > most) {
      throw content.refusal(
          "it unpacks past the limit of %s files, %s GB or %s times its size; unpack it and give the folder"
              .formatted(OcrLimits.ZIP_ENTRIES, OcrLimits.ZIP_BYTES >> 30, OcrLimits.ZIP_RATIO));
    }
    List<? extends ZipEntry> shown = zip.stream().filter(Archive::isShown).toList();
    if (shown.isEmpty()) {
      throw content.refusal("the archive holds no files; pack the pages again");
    }
    String own = entry.id().substring(entry.id().lastIndexOf('/') + 1) + "/";
    int skipped = shown.stream().allMatch(m -> name(m).startsWith(own)) ? own.length() : 0;
    List<SourceFile> entries = new ArrayList<>();
    for (ZipEntry member : shown) {
      String name = name(member).substring(skipped);
      entries.add(SourceFile.named(entry.id() + "/", name, content(member), options));
    }
    return Disk.inOrder(entries);
  }

  /**
   * The sizes that were added up are the archive's own claim, so each member is held to its own.
   */
  private Content content(ZipEntry member) {
    String name = entry.content().name() + "/" + name(member);
    String complaint = name + ": it unpacks to more than the archive states; pack it again";
    return new Content(
        name,
        () -> Content.bounded(zip.getInputStream(member), member.getSize(), complaint),
        null,
        entry.content().encoding());
  }

  private static boolean isShown(ZipEntry member) {
    return !name(member).endsWith("/")
        && Arrays.stream(name(member).split("/", -1))
            .noneMatch(part -> !part.matches("\\.\\.?") && SourceFile.isHidden(part));
  }

  private static String name(ZipEntry member) {
    return member.getName().replace('\\', '/');
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
