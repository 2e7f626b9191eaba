package org.remblai.ingest.source;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Unit;
import org.remblai.ingest.format.PageBuilder;
import org.remblai.ingest.format.ParsedSheet;

/** Gathers the sheets of one file or volume into pages, or into one document. */
abstract sealed class SheetGrouping {
  /** Tesseract's confidence in a word, from 0 to 100, under which it is unsure. */
  private static final int UNSURE = 60;

  /** Fewer words may be specks, or the marks of a picture. */
  private static final int FEWEST_WORDS = 10;

  final SourceFile entry;
  final Consumer<Reading> out;

  private SheetGrouping(SourceFile entry, Consumer<Reading> out) {
    this.entry = entry;
    this.out = out;
  }

  static SheetGrouping of(SourceFile entry, Unit unit, Consumer<Reading> out) {
    return unit == Unit.PAGE ? new Pages(entry, out) : new Whole(entry, out);
  }

  abstract void add(String id, ParsedSheet leaf, @Nullable String image);

  /** Passes over a sheet that has no text file. */
  abstract void skip();

  abstract void end();

  /** Adds a sheet to a page, and gives the reason if it cannot be. */
  final @Nullable String set(
      PageBuilder builder, String id, ParsedSheet leaf, @Nullable String image) {
    if (leaf instanceof ParsedSheet.Unreadable unreadable) {
      return unreadable.message();
    }
    if (leaf instanceof ParsedSheet.Doubtful doubtful) {
      out.accept(new Reading.Note(doubtful.message()));
    }
    if (leaf instanceof ParsedSheet.LaidOut scanned && isIllegible(scanned)) {
      out.accept(
          new Reading.Note(
              id
                  + ": Tesseract was unsure of most of its words; check that the scan is upright and printed, and its language"));
    }
    try {
      builder.add(leaf, image);
      return null;
    } catch (BadInputException e) {
      return e.getMessage();
    }
  }

  /** A scan that lies on its side or its head is read with no error, as nonsense. */
  private static boolean isIllegible(ParsedSheet.LaidOut sheet) {
    if (sheet.ocr() == null) {
      return false;
    }
    List<Integer> confidences =
        sheet.blocks().stream()
            .flatMap(block -> block.lines().stream())
            .flatMap(line -> line.words().stream())
            .map(ParsedSheet.WordDraft::confidence)
            .filter(Objects::nonNull)
            .toList();
    return confidences.size() >= FEWEST_WORDS
        && 2 * confidences.stream().filter(confidence -> confidence < UNSURE).count()
            > confidences.size();
  }

  final Reading reading(PageBuilder builder, String id, @Nullable String next) {
    try {
      return new Reading.Read(builder.page(id, next));
    } catch (BadInputException e) {
      return new Reading.Refused(id, entry.content().name() + ": " + e.getMessage());
    }
  }

  /**
   * Holds each page until its neighbour is known. A refused neighbour is named all the same, so
   * that mending it does not change this page's version.
   */
  private static final class Pages extends SheetGrouping {
    private @Nullable PageBuilder held;
    private String heldId = "";

    Pages(SourceFile entry, Consumer<Reading> out) {
      super(entry, out);
    }

    @Override
    void add(String id, ParsedSheet leaf, @Nullable String image) {
      release(id);
      PageBuilder builder = new PageBuilder(entry.content().name(), Unit.PAGE);
      String refusal = set(builder, id, leaf, image);
      if (refusal == null) {
        held = builder;
        heldId = id;
      } else {
        out.accept(new Reading.Refused(id, refusal));
      }
    }

    @Override
    void skip() {
      release(null);
    }

    @Override
    void end() {
      release(null);
    }

    private void release(@Nullable String next) {
      if (held != null) {
        out.accept(reading(held, heldId, next));
        held = null;
      }
    }
  }

  /** A document that lacks a sheet would be wrong unseen, so it is refused whole. */
  private static final class Whole extends SheetGrouping {
    private final PageBuilder builder;
    private @Nullable String refusal;
    private boolean any;

    Whole(SourceFile entry, Consumer<Reading> out) {
      super(entry, out);
      builder = new PageBuilder(entry.content().name(), Unit.DOCUMENT);
    }

    @Override
    void add(String id, ParsedSheet leaf, @Nullable String image) {
      any = true;
      if (refusal == null) {
        refusal = set(builder, id, leaf, image);
      }
    }

    @Override
    void skip() {}

    @Override
    void end() {
      if (refusal != null) {
        out.accept(new Reading.Refused(entry.id(), refusal));
      } else if (any) {
        out.accept(reading(builder, entry.id(), null));
      }
    }
  }
}
