package org.remblai.ingest.format;

import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.io.IOException;
import java.io.Writer;
import java.text.Bidi;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.Size;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.format.Columns.Token;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** The words of one PDF page, turned so that most are upright, with what was filled in on it. */
final class PdfSheet extends PDFTextStripper {
  static final double PER_POINT = 1200.0 / 72;

  private final PDPage page;
  private List<List<Token>> lines = new ArrayList<>();
  private List<Token> line = new ArrayList<>();
  private final List<List<Token>> sideways = new ArrayList<>();
  private String fileOrder = "";
  private int direction;
  private int glyphs;
  private int unmapped;

  PdfSheet(PDPage page) throws IOException {
    this.page = page;
    output = Writer.nullWriter();

    // The stripper's own loop would walk the whole file for each page.
    processPage(page);
  }

  boolean isBlank() {
    return lines.isEmpty();
  }

  /** A few glyphs with no meaning are bullets or logos; a third of them are the text. */
  boolean isGarbled() {
    return 3 * unmapped > glyphs;
  }

  ParsedSheet sheet() throws IOException {
    lines.stream()
        .filter(tokens -> tokens.stream().noneMatch(token -> readsFromRight(token.text())))
        .forEach(tokens -> tokens.sort(Comparator.comparingInt(token -> token.box().x())));
    PDRectangle crop = page.getCropBox();
    AffineTransform onSheet = frame(direction);
    onSheet.translate(-crop.getLowerLeftX(), -crop.getLowerLeftY());
    PdfForm.fill(lines, page, onSheet);
    List<BlockDraft> blocks = blocks(lines);
    blocks.addAll(blocks(sideways));
    boolean turned = direction % 180 != 0;
    Size size =
        Numbers.size(
            PER_POINT * (turned ? crop.getHeight() : crop.getWidth()),
            PER_POINT * (turned ? crop.getWidth() : crop.getHeight()),
            Size.LengthUnit.INCH1200);
    return new ParsedSheet.LaidOut(size, null, blocks, false, fileOrder, null);
  }

  private static List<BlockDraft> blocks(List<List<Token>> lines) {
    List<BlockDraft> blocks = new ArrayList<>();
    Box above = null;
    for (List<Token> tokens : lines) {
      Box box = tokens.get(0).box();
      if (above == null || box.y() < above.y() || box.y() > above.bottom() + above.height() * 0.8) {
        blocks.add(new BlockDraft(BlockRole.BODY, null, new ArrayList<>(), List.of()));
      }
      List<WordDraft> words =
          tokens.stream()
              .map(token -> new WordDraft(token.text(), token.box(), null, token.style()))
              .toList();
      blocks.get(blocks.size() - 1).lines().add(LineDraft.of(words));
      above = box;
    }
    return blocks;
  }

  /** PDFBox finds lines only in upright text, so each direction is turned and read by itself. */
  @Override
  protected void writePage() throws IOException {
    List<TextPosition> drawn = charactersByArticle.stream().flatMap(List::stream).toList();
    List<List<Token>> main = written();
    fileOrder = BlockDraft.letters(blocks(main));
    Map<Integer, List<TextPosition>> byDirection =
        drawn.stream()
            .collect(
                Collectors.groupingBy(
                    glyph -> (int) glyph.getDir(), TreeMap::new, Collectors.toList()));
    direction =
        byDirection.keySet().stream()
            .max(Comparator.comparingInt(each -> byDirection.getOrDefault(each, List.of()).size()))
            .orElse(0);
    if (byDirection.size() > 1 || direction != page.getRotation()) {
      for (Map.Entry<Integer, List<TextPosition>> alike : byDirection.entrySet()) {
        charactersByArticle.clear();
        charactersByArticle.add(
            new ArrayList<>(alike.getValue().stream().map(PdfSheet::upright).toList()));
        if (alike.getKey() == direction) {
          main = written();
        } else {
          written()
              .forEach(
                  tokens ->
                      sideways.add(
                          tokens.stream().map(token -> turned(token, alike.getKey())).toList()));
        }
      }
    }
    lines = main;
  }

  private List<List<Token>> written() throws IOException {
    lines = new ArrayList<>();
    super.writePage();
    writeLineSeparator();
    List<List<Token>> written = new ArrayList<>();
    Columns.untangle(lines).forEach(tokens -> written.add(new ArrayList<>(tokens)));
    return written;
  }

  /** The same glyph on a page that is turned until it is upright. */
  private static TextPosition upright(TextPosition glyph) {
    float x = glyph.getXDirAdj();
    float y = -glyph.getYDirAdj();
    Matrix matrix = new Matrix(glyph.getXScale(), 0, 0, Math.abs(glyph.getYScale()), x, y);
    float width = glyph.getWidthDirAdj();
    return new TextPosition(
        0,
        0,
        0,
        matrix,
        x + width,
        y,
        glyph.getHeightDir(),
        width,
        glyph.getWidthOfSpace(),
        glyph.getUnicode(),
        glyph.getCharacterCodes(),
        glyph.getFont(),
        glyph.getFontSize(),
        (int) glyph.getFontSizeInPt());
  }

  /** A word of another direction, with its box where it is on the sheet. */
  private Token turned(Token token, int from) {
    Box box = token.box();
    double[] corners = {box.x(), box.y(), box.right(), box.bottom()};
    try {
      frame(from).inverseTransform(corners, 0, corners, 0, 2);
    } catch (NoninvertibleTransformException e) {
      throw new IllegalStateException(e);
    }
    frame(direction).transform(corners, 0, corners, 0, 2);
    return new Token(
        token.text(), Box.between(corners[0], corners[1], corners[2], corners[3]), token.style());
  }

  /** From points on the page to a sheet on which text of this direction is upright. */
  private AffineTransform frame(int degrees) {
    double width = page.getCropBox().getWidth();
    double height = page.getCropBox().getHeight();
    AffineTransform frame = AffineTransform.getScaleInstance(PER_POINT, PER_POINT);
    frame.concatenate(
        switch (degrees) {
          case 90 -> new AffineTransform(0, 1, 1, 0, 0, 0);
          case 180 -> new AffineTransform(-1, 0, 0, 1, width, 0);
          case 270 -> new AffineTransform(0, -1, -1, 0, height, width);
          default -> new AffineTransform(1, 0, 0, -1, 0, height);
        });
    return frame;
  }

  private static boolean readsFromRight(String text) {
    return Bidi.requiresBidi(text.toCharArray(), 0, text.length());
  }

  @Override
  protected void showGlyph(Matrix matrix, PDFont font, int code, Vector displacement)
      throws IOException {
    if (++glyphs > OcrLimits.PDF_GLYPHS) {
      throw new BadInputException(
          "is over the limit of " + OcrLimits.PDF_GLYPHS + " glyphs; split it");
    }
    String text = font.toUnicode(code);
    if (text == null || text.codePoints().anyMatch(PdfSheet::isMeaningless)) {
      unmapped++;
    }
    super.showGlyph(matrix, font, code, displacement);
  }

  private static boolean isMeaningless(int c) {
    return (Character.isISOControl(c) && !Character.isWhitespace(c))
        || Character.getType(c) == Character.PRIVATE_USE
        || c == 0xFFFD;
  }

  /** PDFBox hands over runs of words, with right-to-left text already in its logical order. */
  @Override
  protected void writeString(String run, List<TextPosition> positions) {
    if (readsFromRight(run)) {
      add(run, positions);
      return;
    }
    List<TextPosition> word = new ArrayList<>();
    for (TextPosition glyph : positions) {
      boolean space = glyph.getUnicode().isBlank();
      if (space || (!word.isEmpty() && stepsBack(word.get(word.size() - 1), glyph))) {
        add(word);
        word.clear();
      }
      if (!space) {
        word.add(glyph);
      }
    }
    add(word);
  }

  /** PDFBox parts words only where the pen jumps forwards. */
  private static boolean stepsBack(TextPosition previous, TextPosition glyph) {
    return glyph.getXDirAdj() < previous.getXDirAdj() - Math.abs(previous.getYScale());
  }

  private void add(List<TextPosition> word) {
    add(word.stream().map(TextPosition::getUnicode).collect(Collectors.joining()), word);
  }

  private void add(String text, List<TextPosition> positions) {
    Box box = null;
    for (TextPosition glyph : positions) {
      // The em square, since an OCR layer's font has no glyphs to measure.
      double size = Math.max(Math.abs(glyph.getYScale()), glyph.getHeightDir());
      double left = glyph.getXDirAdj();
      double baseline = glyph.getYDirAdj();
      box =
          Box.around(
              box,
              Numbers.box(
                  PER_POINT * left,
                  PER_POINT * (baseline - 0.8 * size),
                  PER_POINT * (left + glyph.getWidthDirAdj()),
                  PER_POINT * (baseline + 0.2 * size)));
    }
    if (box != null && !text.isBlank()) {
      if (!line.isEmpty() && !isLevel(line.get(line.size() - 1).box(), box)) {
        writeLineSeparator();
      }
      line.add(new Token(text, box, style(positions.get(0))));
    }
  }

  /** A font's name tells its weight and slope more often than its flags do. */
  private static TypeStyle style(TextPosition glyph) {
    String font = String.valueOf(glyph.getFont().getName()).toLowerCase(Locale.ROOT);
    return new TypeStyle(
        Math.abs(glyph.getYScale()),
        font.contains("bold"),
        font.contains("italic") || font.contains("oblique"),
        font.contains("smallcap"));
  }

  /** PDFBox lets a line drift down through columns whose baselines are out of step. */
  static boolean isLevel(Box one, Box other) {
    int shared = Math.min(one.bottom(), other.bottom()) - Math.max(one.y(), other.y());
    return 2L * shared >= Math.min(one.height(), other.height());
  }

  @Override
  protected void writeLineSeparator() {
    if (!line.isEmpty()) {
      lines.add(line);
      line = new ArrayList<>();
    }
  }
}
