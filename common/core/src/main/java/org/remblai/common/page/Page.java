package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One unit of OCR text: a printed page or, under {@code unit: document}, a whole file. It holds
 * nothing that depends on where or when it was read, so the digest of its JSON is its version.
 *
 * @param text as the OCR gave it, lines parted by {@code \n}; offsets into it count code points. A
 *     table has a row on each line, and tabs between its cells
 * @param next the id of the page that follows in the same file or manifest
 * @param sheets the printed pages in order; when none is given, the whole text is one
 * @param fileOrderDigest the {@link TextDigest} of the text as its file lists it, if the layout has
 *     put it in another order
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Page(
    String id,
    String text,
    @Nullable String next,
    List<Sheet> sheets,
    @Nullable String fileOrderDigest) {
  /** Refuses a page whose parts disagree, with a {@link BadInputException}. */
  public Page {
    Consistency.checkId(id);
    if (next != null) {
      Consistency.checkId(next);
    }
    sheets = Consistency.checked(id, text, sheets);
  }

  public Page(String id, String text, @Nullable String next, List<Sheet> sheets) {
    this(id, text, next, sheets, null);
  }

  public Page(String id, String text, @Nullable String next) {
    this(id, text, next, List.of());
  }

  public static Page ofText(String id, String text) {
    return new Page(id, text, null);
  }

  /** What the page is known by, whatever its name, its spacing or the way its layout is read. */
  public String textDigest() {
    return fileOrderDigest == null ? TextDigest.of(text) : fileOrderDigest;
  }

  /** The engines by which Remblai had its sheets read, each once. */
  public List<OcrEngine> engines() {
    return sheets.stream().map(Sheet::ocr).filter(Objects::nonNull).distinct().toList();
  }

  /** The sheet that holds an offset, numbered from 0. */
  public int sheetAt(int offset) {
    int sheet = sheets.size() - 1;
    while (sheet > 0 && sheets.get(sheet).start() > offset) {
      sheet--;
    }
    return sheet;
  }

  /** Where a span is printed: a zone for each line that it touches. Plain text has none. */
  public List<Zone> zones(Span span) {
    List<Zone> zones = new ArrayList<>();
    for (int i = sheetAt(span.start()); i <= sheetAt(span.end()); i++) {
      for (Box box : sheets.get(i).boxes(span)) {
        zones.add(new Zone(i, box));
      }
    }
    return zones;
  }
}
