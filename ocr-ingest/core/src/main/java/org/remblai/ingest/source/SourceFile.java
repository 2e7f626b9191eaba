package org.remblai.ingest.source;

import java.io.IOException;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.catalogue.Catalogue;
import org.remblai.ingest.catalogue.Iiif;
import org.remblai.ingest.catalogue.Mets;
import org.remblai.ingest.format.Content;
import org.remblai.ingest.format.OcrFormat;

/** A file of a folder, an archive or an upload. What it holds is looked at once, when asked. */
final class SourceFile {
  private static final Pattern HIDDEN =
      Pattern.compile(
          "(?i)\\..*|~\\$.*|.*~|__MACOSX|@eaDir|Thumbs\\.db|desktop\\.ini"
              + "|.*\\.(tmp|temp|part|partial|filepart|crdownload|download|swp|bak)");

  /** What a file turned out to hold. */
  sealed interface Kind {}

  record Known(OcrFormat format) implements Kind {}

  record Listing(Catalogue catalogue) implements Kind {}

  record Unknown(String message) implements Kind {}

  private final String id;
  private final String path;
  private final boolean chosen;
  private final Content content;
  private final ReadOptions options;
  private @Nullable Kind kind;

  /**
   * Describes a file.
   *
   * @param name its path below the folder given, which makes its id
   * @param path where links find it: absolute, with forward slashes
   * @param chosen whether the user named this very file
   */
  SourceFile(String name, String path, boolean chosen, Content content, ReadOptions options) {
    this.id = withoutEnding(Normalizer.normalize(name, Normalizer.Form.NFC));
    this.path = Normalizer.normalize(path, Normalizer.Form.NFC);
    this.chosen = chosen;
    this.content = content;
    this.options = options;
  }

  /** A file under a name that someone else chose, with {@code prefix} before its id. */
  static SourceFile named(String prefix, String name, Content content, ReadOptions options) {
    String path = FilenameUtils.normalize(name.replace('\0', '\1'), true);
    if (path == null || FilenameUtils.getPrefixLength(path) != 0) {
      SourceFile outside = new SourceFile(prefix + name, name, true, content, options);
      outside.kind =
          new Unknown(
              content.name() + ": its path leads out of its folder; give it a relative one");
      return outside;
    }
    return new SourceFile(prefix + path, "/" + path, prefix.isEmpty(), content, options);
  }

  /** Whether a file or folder of this name is the system's own, or is still being written. */
  static boolean isHidden(String name) {
    return HIDDEN.matcher(name).matches();
  }

  static String withoutEnding(String path) {
    int dot = path.lastIndexOf('.');
    return dot > path.lastIndexOf('/') + 1 ? path.substring(0, dot) : path;
  }

  String id() {
    return id;
  }

  String path() {
    return path;
  }

  /** With its final slash. */
  String folder() {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  boolean chosen() {
    return chosen;
  }

  Content content() {
    return content;
  }

  boolean is(OcrFormat format) {
    return kind() instanceof Known known && known.format() == format;
  }

  Kind kind() {
    if (kind == null) {
      kind = inspect();
    }
    return kind;
  }

  private Kind inspect() {
    try {
      OcrFormat format = OcrFormat.of(content);
      return switch (format) {
        case METS -> new Listing(Mets.read(content, options.group()));
        case IIIF -> new Listing(Iiif.read(content));
        default -> new Known(format);
      };
    } catch (BadInputException | IOException e) {
      return new Unknown(content.explain(e));
    }
  }
}
