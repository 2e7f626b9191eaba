package org.remblai.ingest.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing to read, once it is known which files belong together. */
sealed interface Item {
  /** The file that the item is named for. */
  SourceFile entry();

  /** The files at hand that hold its text, in the order in which they are read. */
  default List<SourceFile> sources() {
    return List.of();
  }

  /** An OCR file or an archive, with the path from it to its scan, if one lies beside it. */
  record Single(SourceFile entry, @Nullable String scan) implements Item {
    @Override
    public List<SourceFile> sources() {
      return List.of(entry);
    }
  }

  /** A METS file or a manifest, with the pages that it lists. */
  record Volume(SourceFile entry, List<Part> parts, List<String> notes) implements Item {
    @Override
    public List<SourceFile> sources() {
      return parts.stream()
          .map(Part::link)
          .filter(Link.Local.class::isInstance)
          .map(link -> ((Link.Local) link).entry())
          .toList();
    }
  }

  /** A file that is no page, such as a list of checksums. */
  record Passed(SourceFile entry, String message) implements Item {}

  /** A file whose id another has. */
  record Clash(SourceFile entry, String message) implements Item {}

  /** A page of a volume. */
  record Part(String id, Link link, @Nullable String image) {}
}
