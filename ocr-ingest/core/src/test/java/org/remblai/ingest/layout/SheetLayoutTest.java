package org.remblai.ingest.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.remblai.common.page.Block;
import org.remblai.common.page.Page;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TextDigest;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;

class SheetLayoutTest {
  private static final int SEEDS = 20;

  private static final String DIRECTORY =
      """
      Abel, cooper, 4 Mill Lane.        Hart, glover, 9 Quay Street.
      Baird and Sons, ironmongers       Ives, baker, 2 Corn Hill.
        and gunsmiths, 7 The Strand.    Jolly, maker of clocks and
      Cole, dyer, 31 Water Row.           watches, 18 Castle Street.
      Dunn, printer, 5 Fore Street.     Kemp, saddler, 3 Horse Fair.
      Eyre, tailor, 12 Broad Way.       Lowe, hatter, 40 High Street.
      """;

  private static final String DIRECTORY_READ =
      """
      Abel, cooper, 4 Mill Lane.
      Baird and Sons, ironmongers
      and gunsmiths, 7 The Strand.
      Cole, dyer, 31 Water Row.
      Dunn, printer, 5 Fore Street.
      Eyre, tailor, 12 Broad Way.
      Hart, glover, 9 Quay Street.
      Ives, baker, 2 Corn Hill.
      Jolly, maker of clocks and
      watches, 18 Castle Street.
      Kemp, saddler, 3 Horse Fair.
      Lowe, hatter, 40 High Street.""";

  private static final String STOCK =
      """
      Article                    Port           Casks      Value
      Linseed oil                Riga              12     140.50
      Tar from the upper         Umeå                      88.00
        forests
      Salt herring               Bergen           300   1,210.00
      Hemp                       Reval              7      19.25
      Tallow                     Archangel         45     402.10
      """;

  private static void check(
      String print, Function<PrintedSheet, List<BlockDraft>> engine, String expected) {
    for (long seed = 0; seed < SEEDS; seed++) {
      Page page = PrintedSheet.read(engine.apply(new PrintedSheet(print, seed)), false);
      assertThat(page.text().replace('\t', '|')).as("seed " + seed).isEqualTo(expected.strip());
    }
  }

  /** Whether the engine read across the sheet or down these strips, the result is the same. */
  private static void checkBothWays(String print, String expected, int... starts) {
    check(print, PrintedSheet::across, expected);
    check(print, sheet -> sheet.down(starts), expected);
  }

  private static List<TableCell> cells(Page page) {
    return page.sheets().get(0).blocks().stream()
        .map(Block::cell)
        .filter(Objects::nonNull)
        .toList();
  }

  @Test
  void twoColumnsOfEntriesAreReadInTurn() {
    checkBothWays(DIRECTORY, DIRECTORY_READ, 34);
  }

  @Test
  void blocksInAnyOrderAreReadInTurn() {
    check(DIRECTORY, PrintedSheet::scattered, DIRECTORY_READ);
    check(
        DIRECTORY, sheet -> sheet.inBlocks(phrase -> phrase.column() < 34 ? 1 : 0), DIRECTORY_READ);
    check(
        DIRECTORY,
        sheet -> sheet.inBlocks(phrase -> phrase.row() / 2 * 2 + (phrase.column() < 34 ? 0 : 1)),
        DIRECTORY_READ);
  }

  @Test
  void aHeadingAcrossThePagePartsTwoSetsOfColumns() {
    String heading = "TRADERS OF THE LOWER TOWN AND ITS HARBOUR";
    check(
        DIRECTORY + "\n           " + heading + "\n\n" + DIRECTORY,
        PrintedSheet::across,
        DIRECTORY_READ + "\n" + heading + "\n" + DIRECTORY_READ);
  }

  @Test
  void aTitleOverTheSecondColumnComesBeforeTheFirst() {
    check(
        " ".repeat(36) + "TRADERS\n\n\n" + DIRECTORY,
        sheet -> sheet.down(34),
        "TRADERS\n" + DIRECTORY_READ);
  }

  @Test
  void aFewNumbersInTheGutterGoWithTheEntriesThatTheyStandBefore() {
    String print =
        DIRECTORY
            .replaceAll("(?m)^(.{34})", "$1         ")
            .replace("    Ives", "41  Ives")
            .replace("    Kemp", "42  Kemp");
    check(
        print,
        sheet -> sheet.down(34, 43),
        DIRECTORY_READ.replace("Ives", "41 Ives").replace("Kemp", "42 Kemp"));
  }

  @Test
  void threeColumnsOfNamesAreKnownByTheirAlphabeticalOrder() {
    checkBothWays(
        """
        Abbott       Finch        Marsh
        Archer       Fowler       Nash
        Bell         Grant        Orme
        Carr         Holt         Pike
        Dale         Irwin        Quill
        """,
        "Abbott Archer Bell Carr Dale Finch Fowler Grant Holt Irwin Marsh Nash Orme Pike Quill"
            .replace(' ', '\n'),
        13,
        26);
  }

  @Test
  void aTableOfTwoColumnsKeepsItsRowsUnderItsHeadings() {
    checkBothWays(
        """
        BREWERS
          Oldfield Brewing Company       Derby
          Thomas Rusk and Nephew         Old Market,
                                           Leeds
        CHANDLERS
          Harbour Stores Limited         Hull
          William Prentice               Whitby
          North Sea Supply Company       York
        """,
        """
        BREWERS
        Oldfield Brewing Company|Derby
        Thomas Rusk and Nephew|Old Market, Leeds
        CHANDLERS
        Harbour Stores Limited|Hull
        William Prentice|Whitby
        North Sea Supply Company|York
        """,
        33);
  }

  @Test
  void aTableHasItsEmptyCellsItsWrappedLinesAndItsHeader() {
    checkBothWays(
        STOCK,
        """
        Article|Port|Casks|Value
        Linseed oil|Riga|12|140.50
        Tar from the upper forests|Umeå|88.00
        Salt herring|Bergen|300|1,210.00
        Hemp|Reval|7|19.25
        Tallow|Archangel|45|402.10
        """,
        27,
        40,
        49);
    List<TableCell> cells = cells(PrintedSheet.read(new PrintedSheet(STOCK, 1).across(), false));
    assertThat(cells)
        .filteredOn(cell -> cell.row() == 3)
        .extracting(TableCell::column)
        .containsExactly(1, 2, 4);
    assertThat(cells)
        .filteredOn(TableCell::header)
        .extracting(TableCell::row)
        .containsExactly(1, 1, 1, 1);
  }

  @Test
  void aRegisterOfWordsAloneIsATable() {
    checkBothWays(
        """
        Marchand       Louise        laundress and ironer     Lyon
        Auber          Paul          journeyman carpenter     Dijon
        Roche          Marguerite    seller of flowers        Nancy
        Denis          Henri         apprentice locksmith     Autun
        """,
        """
        Marchand|Louise|laundress and ironer|Lyon
        Auber|Paul|journeyman carpenter|Dijon
        Roche|Marguerite|seller of flowers|Nancy
        Denis|Henri|apprentice locksmith|Autun
        """,
        15,
        29,
        54);
  }

  @Test
  void numbersInABlockOfTheirOwnGoBackToTheirEntries() {
    checkBothWays(
        """
         98.  View of the harbour at dawn, with
              fishing boats.
         99.  Portrait of a lady.
        100.  Study of two horses in a stable,
              in red chalk.
        101.  The old mill.
        """,
        """
        98. View of the harbour at dawn, with
        fishing boats.
        99. Portrait of a lady.
        100. Study of two horses in a stable,
        in red chalk.
        101. The old mill.
        """,
        6);
  }

  @Test
  void numberedEntriesInTwoColumnsAreNoTableOfFour() {
    checkBothWays(
        """
        11  Harbour at dawn       15  Portrait of a lady
        12  Two grey horses       16  The mill in winter
        13  A street in Rouen     17  Still life, pears
        14  Sleeping child        18  Boats at anchor
        """,
        """
        11 Harbour at dawn
        12 Two grey horses
        13 A street in Rouen
        14 Sleeping child
        15 Portrait of a lady
        16 The mill in winter
        17 Still life, pears
        18 Boats at anchor
        """,
        4,
        26,
        30);
  }

  @Test
  void anIndexLosesItsLeadersAndKeepsItsPages() {
    check(
        """
        Anchors . . . . . . . . . . . . . 12
        Blocks and pulleys . . . . . . 7, 31
        Cordage, tarred and white, of all
          sizes . . . . . . . . . . . . . 44
        Deals . . . . . . . . . . . . . .  9
        """,
        PrintedSheet::across,
        """
        Anchors|12
        Blocks and pulleys|7, 31
        Cordage, tarred and white, of all sizes|44
        Deals|9
        """);
  }

  @Test
  void aLineThatWasCutIntoBlocksIsPutTogether() {
    check(
        """
        The keeper shall record each volume
        on the day   that it   arrives, and
        shall give it a number at once, by
        which it   is known ever afterwards.
        """,
        sheet -> sheet.inBlocks(phrase -> phrase.column()),
        """
        The keeper shall record each volume
        on the day that it arrives, and
        shall give it a number at once, by
        which it is known ever afterwards.
        """);
  }

  @Test
  void notesAndLineNumbersInTheMarginStayOutOfTheSentences() {
    String prose =
        """
        The river rose in the night, and by
        morning the lower meadows were under
        water as far as the old mill, where
        the miller had already moved all his
        sacks to the loft, and sat waiting
        for the boat that he had sent for.
        """;
    List<String> lines = prose.lines().toList();
    StringBuilder print = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      print.append("%-4s%s\n".formatted(i % 2 == 1 ? i + 1 : "", lines.get(i)));
    }
    check(
        print.toString(),
        sheet -> sheet.inBlocks(phrase -> phrase.column() == 0 ? 1 : 0),
        prose + "2\n4\n6");
  }

  @Test
  void aStatedReadingOrderIsTrusted() {
    List<BlockDraft> rightFirst = new ArrayList<>(new PrintedSheet(DIRECTORY, 1).down(34));
    Collections.reverse(rightFirst);
    assertThat(PrintedSheet.read(rightFirst, true).text()).startsWith("Hart, glover");
  }

  @Test
  void aPageIsKnownByTheOrderOfItsFile() {
    Page page = PrintedSheet.read(new PrintedSheet(DIRECTORY, 1).across(), false);
    assertThat(page.textDigest())
        .isEqualTo(TextDigest.of(DIRECTORY))
        .isNotEqualTo(TextDigest.of(page.text()));
    assertThat(PrintedSheet.read(new PrintedSheet(DIRECTORY, 1).down(34), false).fileOrderDigest())
        .isNull();
  }

  @Test
  void noArrangementLosesOrRepeatsAWord() {
    for (long seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      StringBuilder print = new StringBuilder();
      int grid = 1 + random.nextInt(14);
      for (int row = random.nextInt(25); row >= 0; row--) {
        StringBuilder line = new StringBuilder();
        for (int word = random.nextInt(9); word > 0; word--) {
          line.append(" ".repeat(random.nextInt(3) == 0 ? grid - line.length() % grid : 0));
          line.append(List.of("12", "and", "Hull,", "Name:", "Limited").get(random.nextInt(5)))
              .append(' ');
        }
        print.append(line).append('\n');
      }
      PrintedSheet sheet = new PrintedSheet(print.toString(), seed);
      for (List<BlockDraft> blocks :
          List.of(sheet.across(), sheet.down(20, 40), sheet.scattered())) {
        assertThat(
                PrintedSheet.read(blocks, false)
                    .text()
                    .replaceAll("\\s", "")
                    .chars()
                    .sorted()
                    .toArray())
            .as("seed " + seed)
            .isEqualTo(print.toString().replaceAll("\\s", "").chars().sorted().toArray());
      }
    }
  }
}
