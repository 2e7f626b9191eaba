package org.remblai.common.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.text.Decoding;
import org.remblai.testing.Checkout;

class MarginsTest {
  private static final String ENTRIES =
      """
      Aubert, serrurier, rue de Seine, 14.
      Aubry (veuve), mercière, rue du Bac, 3.
      Audoin, graveur, quai aux Fleurs, 21.\
      """;

  private static List<String> asides(Page page) {
    return CleanPage.of(page).asides().stream().map(Aside::text).toList();
  }

  private static List<String> asides(String text) {
    return asides(Page.ofText("page", text));
  }

  private static Page document(String... texts) {
    List<Sheet> sheets = new ArrayList<>();
    int start = 0;
    for (String text : texts) {
      sheets.add(new Sheet(start, start + text.length(), null, null, List.of()));
      start += text.length() + 1;
    }
    return new Page("document", String.join("\n", texts), null, sheets);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FAURE (JOSEPH) 5",
        "212 ÉPICIERS",
        "37",
        "— 37 —",
        "Page 2 sur 3",
        "TABLES\nAUB 9"
      })
  void aHeaderIsSetAsideAndKept(String header) {
    Page page = Page.ofText("page", header + "\n" + ENTRIES);
    assertThat(CleanPage.of(page).text()).isEqualTo(ENTRIES);
    assertThat(asides(page)).isEqualTo(header.lines().toList());
    assertThat(CleanPage.whole(page).text()).isEqualTo(page.text());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ABADIE, TAILLEUR, RUE VIVIENNE, 5",
        "Abadie 5",
        "SERRURIERS",
        "ARTICLE 5",
        "738."
      })
  void aFirstEntryOrAHeadingStays(String first) {
    assertThat(asides(first + "\n" + ENTRIES)).isEmpty();
  }

  @Test
  void aReceiptKeepsItsFirstAndLastLines() {
    assertThat(asides("STUDIO 54\nHaircut and wash, with Maria 45.00\nThank you.\n\n45")).isEmpty();
  }

  @Test
  void aNumberAtTheFootIsThePagesOnlyWhenItStandsApart() {
    assertThat(asides(ENTRIES + "\n\n38")).containsExactly("38");
    assertThat(asides(ENTRIES + "\nAuger, voir p.\n38")).isEmpty();
  }

  @Test
  void aDocumentsRepeatedHeaderIsKeptOnce() {
    String body = "\nfirst %1$s\nsecond %1$s\nthird %1$s\nfourth %1$s";
    Page page =
        document(
            "Acme Ltd, sheet 1" + body.formatted("a"),
            "Acme Ltd, sheet 2" + body.formatted("b"),
            "Acme Ltd, sheet 3" + body.formatted("c"));
    assertThat(asides(page)).containsExactly("Acme Ltd, sheet 2", "Acme Ltd, sheet 3");
  }

  @Test
  void linesAlikeButForTheirFiguresAreNoFooter() {
    String body = "%1$s\n%1$s\n%1$s\n%1$s\nCarried over %2$d";
    assertThat(
            asides(
                document(
                    body.formatted("a", 120), body.formatted("b", 450), body.formatted("c", 700))))
        .isEmpty();
  }

  @Test
  void noPublicReceiptOrDirectoryPageLosesALine() throws IOException {
    for (String folder : List.of("receipts/ocr", "paris-directories/ocr")) {
      try (Stream<Path> files = Files.list(Checkout.shared("data/" + folder))) {
        assertThat(files.toList())
            .isNotEmpty()
            .allSatisfy(file -> assertThat(asides(Decoding.read(file))).as("%s", file).isEmpty());
      }
    }
  }
}
