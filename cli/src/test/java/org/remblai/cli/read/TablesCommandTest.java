package org.remblai.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;
import org.remblai.common.json.Json;
import org.remblai.testing.Checkout;
import org.remblai.testing.TypedScan;

/** From a scan or a file with tables and regions to records, with no model. */
class TablesCommandTest {
  private static final String SHIPS =
      """
      <html><body><div class='ocr_page'><p>Arrivals in March</p><table>
      <tr><th>Ship<th>Denrée<th>No. of casks
      <tr><td rowspan=2>Good Hope<td>Tar, Swedish<td>12
      <tr><td>Hemp<td>1 300
      <tr><td>Petrel<td><td>7
      </table><p>Signed, the harbour master</p></div></body></html>""";

  @TempDir Path folder;

  private JsonNode extract(Path pages, String rules, String... fields) throws IOException {
    String properties =
        Stream.of(fields)
            .map(
                field ->
                    "\"%s\": {\"type\": \"%s\"}"
                        .formatted(field, field.equals("casks") ? "integer" : "string"))
            .collect(Collectors.joining(","));
    Files.writeString(
        folder.resolve("schema.json"),
        """
        {"type": "object", "properties": {"rows": {"type": "array", "items": {"type": "object", "properties": {%s}}}}}"""
            .formatted(properties));
    Path task =
        Files.writeString(
            folder.resolve("task.yaml"),
            "name: rows\nschema: schema.json\nextract: {strategy: entries, " + rules + "}\n");
    Path out = folder.resolve("out.jsonl");
    Invocation extracted =
        Invocation.of("extract", "--task", task, "--model", "none", "--out", out, pages);
    assertThat(extracted.exit()).as(extracted.err()).isZero();
    return Json.read(Files.readString(out).getBytes(UTF_8), JsonNode.class);
  }

  private static List<String> rows(JsonNode line) {
    return line.at("/data/rows")
        .valueStream()
        .map(
            row ->
                row.valueStream()
                    .filter(value -> !value.isNull() && !value.asText().isEmpty())
                    .map(JsonNode::asText)
                    .collect(Collectors.joining("|")))
        .toList();
  }

  @Test
  void aRowIsARecordAndAColumnIsFoundByHeaderOrNumber() throws IOException {
    Path page = Files.writeString(folder.resolve("ships.hocr"), SHIPS);
    String rules =
        "entries: {layout: rows}, fields: {ship: {column: 1}, cargo: {column: denree}, casks: {column: No of casks}}";
    assertThat(rows(extract(page, rules, "ship", "cargo", "casks")))
        .containsExactly("Good Hope|Tar, Swedish|12", "Good Hope|Hemp|1300", "Petrel|7");
  }

  @Test
  void aHeaderThatNoTableHasIsReported() throws IOException {
    Path page = Files.writeString(folder.resolve("ships.hocr"), SHIPS);
    JsonNode line =
        extract(
            page,
            "entries: {layout: rows}, fields: {ship: {column: 1}, cargo: {column: Goods}}",
            "ship",
            "cargo");
    assertThat(line.path("problems").toString())
        .contains("no table has a column headed", "Ship | Denrée | No. of casks", "unit: document");
  }

  @Test
  void readPrintsARowOnALineAndItsJsonGivesTheCells() throws IOException {
    Path page = Files.writeString(folder.resolve("ships.hocr"), SHIPS);
    assertThat(Invocation.of("read", page).out()).contains("\nGood Hope Tar, Swedish 12\n");
    assertThat(Invocation.of("read", "--json", page).json().at("/tables/0/cells/3").toString())
        .isEqualTo(
            """
            {"row":2,"column":1,"row_span":2,"column_span":1,"header":false,"text":"Good Hope"}""");
  }

  @Test
  void theTranskribusTableGivesARecordForEachRow() throws IOException {
    Path page = Checkout.shared("data/layouts/transkribus-table.xml");
    long printedRows =
        Pattern.compile("<TableCell row=\"(\\d+)\"")
            .matcher(Files.readString(page))
            .results()
            .map(row -> row.group(1))
            .distinct()
            .count();
    assertThat(
            rows(
                extract(
                    page,
                    "entries: {layout: rows}, fields: {folios: {column: 1}, item: {column: 2}}",
                    "folios",
                    "item")))
        .hasSize((int) printedRows)
        .contains("24-26|Register der papieren.");
  }

  @Test
  void regionsBeginEntriesAreHeadingsOrAreLeftOut() throws IOException {
    String regions =
        Stream.of(
                "heading Dyers", "entry roe,", "marginalia dead", "rest of Hull", "entry:short poe")
            .map(region -> region.split(" ", 2))
            .map(
                region ->
                    "<TextRegion type='%s'><TextEquiv><Unicode>%s</Unicode></TextEquiv></TextRegion>"
                        .formatted(region[0], region[1]))
            .collect(Collectors.joining());
    Path page =
        Files.writeString(
            folder.resolve("page.xml"), "<PcGts><Page>" + regions + "</Page></PcGts>");
    String rules =
        "entries: {region: Entry, heading_region: heading, ignore_region: [marginalia]}, fields: {name: {pattern: '.+'}, trade: {inherit: heading}}";
    assertThat(rows(extract(page, rules, "name", "trade")))
        .containsExactly("roe, of Hull|Dyers", "poe|Dyers");
  }

  @Test
  void aScannedTableGivesItsRowsAtOnceOrThroughSavedOcr() throws IOException {
    TypedScan.requireTesseract();
    Path scan = folder.resolve("ships.png");
    String table =
        "Ship\tCargo\tCasks\nGood Hope\tSwedish tar\t120\nPetrel\tHemp and flax\t350\nNorthern Star\tSalt herring\t275\nMary Ann\tTallow\t480";
    ImageIO.write(TypedScan.of(table), "png", scan.toFile());
    String rules =
        "entries: {layout: rows}, fields: {ship: {column: Ship}, casks: {column: Casks}}";

    assertThat(rows(extract(scan, rules, "ship", "casks")))
        .containsExactly("Good Hope|120", "Petrel|350", "Northern Star|275", "Mary Ann|480");
    assertThat(Invocation.of("read", scan).err()).contains("needs OCR");
    assertThat(Invocation.of("ocr", "--out", folder.resolve("ocr"), scan).out())
        .contains("1 read, 0 unchanged, 0 failed");
    assertThat(Invocation.of("read", "--raw", folder.resolve("ocr")).out()).isEqualTo(table + "\n");
    Invocation unknown =
        Invocation.of("ocr", "--language", "qqq", "--out", folder.resolve("ocr"), scan);
    assertThat(List.of(unknown.exit(), unknown.err().contains("tesseract-ocr-qqq")))
        .containsExactly(2, true);
  }
}
