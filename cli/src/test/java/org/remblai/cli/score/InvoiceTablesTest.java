package org.remblai.cli.score;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.cli.Invocation;

/** Documents with a header and lines, as people keep them in tables. */
class InvoiceTablesTest {
  private static final String INVOICES =
      """
      {"id": "1", "data": {"supplier": "Brumaire", "paid": true, "lines": [{"item": "Rope", "unit_price": 12.5}, {"item": "Discount", "unit_price": -2}]}}
      {"id": "2", "data": {"supplier": "Nordwind", "paid": false, "lines": [{"item": "Tar", "unit_price": 7}]}}
      {"id": "3", "data": {"supplier": "Aubry", "paid": false, "lines": []}}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,supplier,paid,lines.item,lines.unit_price~1,Brumaire,True,Rope,12.5~1,Brumaire,True,Discount,-2~2,Nordwind,False,Tar,7~3,Aubry,False,,",
        "File name;Supplier;Paid;Item;Unit price~1.pdf;Brumaire;TRUE;Rope;12,50~1.pdf;;;Discount;(2,00)~2.pdf;Nordwind;FALSE;Tar;7~3.pdf;Aubry;FALSE"
      })
  void aRowForEachLineGivesTheSameDocuments(String rows) throws IOException {
    assertSameAsInvoices(file("table.csv", rows.replace('~', '\n')));
  }

  @Test
  void aSheetOfHeadersIsJoinedToASheetOfLines() throws Exception {
    assertSameAsInvoices(Path.of(getClass().getResource("invoices.xlsx").toURI()));
  }

  @Test
  void aTableOfHeadersAloneMeasuresTheHeaders() throws IOException {
    Path table = file("table.csv", "ID,Supplier\n1,Brumaire\n2,Nordwind\n3,Morel\n");
    JsonNode result = score(table, file("invoices.jsonl", INVOICES), "{}").json();
    assertThat(result.at("/metrics/exact_records/value").asDouble()).isEqualTo(2.0 / 3);
    assertThat(result.at("/uncompared/only_predicted").toString()).contains("lines");
  }

  @Test
  void rowsThatDisagreeOnTheirHeaderAreRefused() throws IOException {
    Path table = file("table.csv", "id,supplier,item\n1,Brumaire,Rope\n1,Aubry,Tar\n");
    Invocation refused = score(table, file("invoices.jsonl", INVOICES), "{}");
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("line 3: supplier is \"Aubry\" here and \"Brumaire\" above");
  }

  private void assertSameAsInvoices(Path table) throws IOException {
    Path lines = file("invoices.jsonl", INVOICES);
    for (String compare : new String[] {"{}", "{records: .}"}) {
      for (Invocation run :
          new Invocation[] {score(table, lines, compare), score(lines, table, compare)}) {
        assertThat(run.json().at("/metrics/exact_records/value").asDouble()).isEqualTo(1);
        assertThat(run.json().get("fields").fieldNames())
            .toIterable()
            .containsExactlyInAnyOrder(
                "supplier", "paid", "lines", "lines.item", "lines.unit_price");
      }
    }
  }

  private Invocation score(Path truth, Path prediction, String compare) throws IOException {
    Path task = file("task.yaml", "compare: " + compare);
    return Invocation.of(
        "score", "--json", "--task", task, "--truth", truth, "--prediction", prediction);
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
