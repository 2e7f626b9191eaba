package org.remblai.ingest.catalogue;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a METS file or a IIIF manifest says of a volume.
 *
 * @param parts its pages in order, those with no text included
 * @param files every file that it names, read or not
 * @param note what the user should know of how it was read
 */
public record Catalogue(List<Part> parts, List<String> files, @Nullable String note) {
  /** Links as the catalogue spells them. */
  public record Part(@Nullable String text, @Nullable String image, boolean area) {
    Part(@Nullable String text, @Nullable String image) {
      this(text, image, false);
    }
  }
}
