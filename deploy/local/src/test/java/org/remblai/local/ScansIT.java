package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.interactions.Actions;
import org.remblai.testing.TypedScan;

@ExtendWith({Browser.Shared.class, FourProcesses.Shared.class})
class ScansIT {
  private static final String TASK =
      """
      {"name": "herbal", "schema": {"type": "object", "properties": {"entries": {"type": "array", "items":
        {"type": "object", "properties": {"name": {"type": "string"}}}}}}}
      """;

  @Test
  void anUploadedScanIsReadNamesItsEngineAndShowsItsTableInTheEditor(
      FourProcesses services, Browser browser) throws Exception {
    TypedScan.requireTesseract();
    ByteArrayOutputStream scan = new ByteArrayOutputStream();
    ImageIO.write(
        TypedScan.of(
            "Seeds sown in the walled garden\n\n\nHerb\tSoil\tPage\nBorage\tSandy loam\t140\nSweet cicely\t\t275\nTansy\tHeavy clay\t312\nLovage\tChalk\t486"),
        "tiff",
        scan);
    String files = "/api/v1/collections/scanned/files/";
    assertThat(services.request("PUT", files + "a.tif", "image/tiff", scan.toByteArray()).body())
        .contains("\"added\":1");
    assertThat(
            services
                .request("PUT", files + "b.tif?language=qqq", "image/tiff", scan.toByteArray())
                .body())
        .contains("tesseract-ocr-qqq");

    services.api(
        "POST", "collections/scanned/samples/learning", "{\"size\": 1, \"task\": " + TASK + "}");
    browser.open(services, "/collections/scanned/edit?page=a");
    browser.find("#scans img");
    assertThat(browser.texts("#text th")).containsExactly("Herb", "Soil", "Page");
    assertThat(browser.texts("#text tr:nth-child(3) td"))
        .containsExactly("Sweet cicely", "", "275");
    browser.click("#fields textarea");
    new Actions(browser.driver)
        .moveToElement(
            browser.find("#text tr:nth-child(4) td"),
            -browser.find("#text td").getSize().width / 2 + 20,
            0)
        .doubleClick()
        .perform();
    await().untilAsserted(() -> assertThat(browser.fields()).contains("Tansy"));
    browser.screenshot("editor-table");

    Herbal.openRun(
        services, "scanned", "{\"id\": \"a\", \"data\": {\"entries\": [{\"name\": \"Borage\"}]}}");
    JsonNode engine = services.measurement("scanned", 1).at("/scope/corpus/ocr/0");
    assertThat(engine.toString()).contains("tesseract", "version", "-l eng");
  }
}
