package org.remblai.ingest.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.Size;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** FineReader's XML, which gives a line either as text or character by character. */
final class AbbyyReader implements SheetReader {
  private final Xml xml;

  AbbyyReader(Xml xml) {
    this.xml = xml;
  }

  @Override
  public @Nullable ParsedSheet next() {
    xml.turnPage();
    while (xml.descendant(0)) {
      if (xml.name().equals("page")) {
        return page();
      }
    }
    return null;
  }

  private ParsedSheet page() {
    Size size = Numbers.size(xml.number("width"), xml.number("height"), Size.LengthUnit.PIXEL);
    List<BlockDraft> blocks = new ArrayList<>();
    List<String> labels = List.of();
    int tables = 0;
    CellGrid grid = null;
    TableCell cell = null;
    for (int page = xml.depth(); xml.descendant(page); ) {
      if (xml.name().equals("block")) {
        labels =
            Stream.of(xml.attribute("blockName"), xml.attribute("blockType"))
                .filter(label -> !label.isBlank() && !label.equals("Text"))
                .toList();
        grid = labels.contains("Table") ? new CellGrid(++tables) : null;
        cell = null;
      } else if (grid != null && xml.name().equals("row")) {
        grid.nextRow();
      } else if (grid != null && xml.name().equals("cell")) {
        cell = grid.nextCell(xml.number("rowSpan"), xml.number("colSpan"), false);
      }
      boolean line = xml.name().equals("line");
      if (xml.name().equals("par") || (line && blocks.isEmpty())) {
        blocks.add(new BlockDraft(BlockRole.BODY, null, new ArrayList<>(), labels, cell));
      }
      if (line) {
        blocks.get(blocks.size() - 1).lines().add(line());
      }
    }
    return new ParsedSheet.LaidOut(size, null, blocks, false);
  }

  private LineDraft line() {
    Box box = box();
    StringBuilder text = new StringBuilder();
    List<WordDraft> characters = new ArrayList<>();
    List<WordDraft> unplaced = new ArrayList<>();
    for (int line = xml.depth(); xml.child(line); ) {
      StringBuilder run = new StringBuilder();
      TypeStyle style =
          new TypeStyle(
              xml.number("fs"), xml.flag("bold"), xml.flag("italic"), xml.flag("smallcaps"));
      int before = characters.size();
      for (int formatting = xml.depth(); xml.child(formatting, run); ) {
        if (xml.name().equals("charParams")) {
          WordDraft character = character(style);
          characters.add(character);
          text.append(character.text());
        }
      }
      if (characters.size() == before) {
        text.append(run);
        if (!style.equals(TypeStyle.UNSTATED)) {
          unplaced.addAll(WordDraft.unplaced(run.toString(), style));
        }
      }
    }
    return new LineDraft(text.toString(), box, characters.isEmpty() ? unplaced : words(characters));
  }

  /** A space is often saved as an empty element. Variants, which are children, are passed over. */
  private WordDraft character(TypeStyle style) {
    Box box = box();
    Integer confidence = Numbers.percent(xml.number("charConfidence"));
    String text = xml.text().strip();
    return new WordDraft(text.isEmpty() ? " " : text, box, confidence, style);
  }

  private static List<WordDraft> words(List<WordDraft> characters) {
    List<WordDraft> words = new ArrayList<>();
    for (int from = 0, to = 0; to <= characters.size(); to++) {
      if (to == characters.size() || characters.get(to).text().isBlank()) {
        words.add(word(characters.subList(from, to)));
        from = to + 1;
      }
    }
    return words;
  }

  private static WordDraft word(List<WordDraft> characters) {
    StringBuilder text = new StringBuilder();
    Box box = null;
    double sum = 0;
    int rated = 0;
    for (WordDraft character : characters) {
      text.append(character.text());
      box = Box.around(box, character.box());
      if (character.confidence() != null) {
        sum += character.confidence();
        rated++;
      }
    }
    TypeStyle style = characters.isEmpty() ? TypeStyle.UNSTATED : characters.get(0).style();
    return new WordDraft(text.toString(), box, Numbers.percent(sum / rated), style);
  }

  private @Nullable Box box() {
    return Numbers.box(xml.number("l"), xml.number("t"), xml.number("r"), xml.number("b"));
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
