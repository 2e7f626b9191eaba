package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.openqa.selenium.Keys.ALT;
import static org.openqa.selenium.Keys.ARROW_DOWN;
import static org.openqa.selenium.Keys.ARROW_LEFT;
import static org.openqa.selenium.Keys.CONTROL;
import static org.openqa.selenium.Keys.END;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.TAB;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.interactions.Actions;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;

@ExtendWith({Browser.Shared.class, FourProcesses.Shared.class})
class EditorIT {
  private static final String PAGE = "vol 1/a&b;#?<i>";
  private static final String QUERY = "?page=" + URLEncoder.encode(PAGE, UTF_8);
  private static final String TASK =
      """
      {"name": "herbal", "schema": {"type": "object", "required": ["entries"], "properties": {"entries": {"type": "array", "items":
        {"type": "object", "required": ["name", "pages"], "properties":
          {"name": {"type": "string"}, "pages": {"type": "array", "items": {"type": "integer"}}}}}}}}
      """;

  final FourProcesses services;
  final Browser browser;
  String collection = "";

  EditorIT(FourProcesses services, Browser browser) {
    this.services = services;
    this.browser = browser;
  }

  @BeforeEach
  void nameTheCollection(TestInfo test) {
    collection = test.getTestMethod().orElseThrow().getName();
  }

  @Test
  void aPageIsCorrectedFromTheKeyboardAloneAndAReloadLosesNothing() throws Exception {
    upload(Page.ofText(PAGE, "𠮷 Borago, 4.\nSweet cicely, 7.\n<b>Rue</b>, 9.\nSage Tansy, 12."));
    Herbal.openRun(
        services,
        collection,
        Json.tree(
                Map.of(
                    "id", PAGE, "data", entries("𠮷 Borago", 4, "<b>Rue</b>", 9, "Sage Tansy", 12)))
            .toString());
    services.measurement(collection, 1);
    edit();

    browser.shows("#start", "elsewhere (3 records)");
    browser.press(ENTER);
    browser.shows("#unclaimed", "3 unclaimed words");
    browser.press(END, Keys.BACK_SPACE, "e");
    chord(ALT, "u");
    chord(ALT, "n");
    browser.press(ENTER, ENTER);
    browser.shows("#unclaimed", "0 unclaimed words");
    browser.press(END, ", 8x");
    browser.driver.navigate().refresh();

    browser.shows(".fault", "integer expected");
    assertThat(fields())
        .containsExactly(
            "𠮷 Borage", "4", "Sweet cicely", "7, 8x", "<b>Rue</b>", "9", "Sage Tansy", "12");
    chord(CONTROL, ENTER);
    browser.shows("#toast", "breaks the schema");
    browser.screenshot("editor-without-scan");
    assertThat(call("GET", "truth", "").path("items")).isEmpty();

    browser.press(END, Keys.BACK_SPACE, TAB, ARROW_DOWN);
    chord(ALT, "x");
    chord(CONTROL, "z");
    browser.press(END, ARROW_LEFT.toString().repeat("Tansy".length()));
    chord(ALT, "s");
    chord(CONTROL, ENTER);
    browser.shows("#state", "Complete");

    assertThat(call("GET", "lessons", "").at("/items/0/truth"))
        .isEqualTo(
            entries(
                "𠮷 Borage",
                4,
                "Sweet cicely",
                List.of(7, 8),
                "<b>Rue</b>",
                9,
                "Sage",
                List.of(),
                "Tansy",
                12));
    assertThat(browser.texts("h1, #text b")).containsExactly(PAGE);
  }

  @Test
  void innerListsAreMergedAndExtendedAndWhatTheFormLacksIsKept() throws Exception {
    upload(
        new Page(
            PAGE,
            "Borage, Kent 1.\nDevon 2.",
            null,
            List.of(new Sheet(0, 24, null, null, List.of()))));
    call(
        "POST",
        "samples/learning",
        """
        {"task": {"name": "sites", "schema": {"type": "array", "items": {"type": "object", "properties": {
          "name": {"type": "string"}, "hardy": {"type": "boolean"}, "sites": {"type": "array", "items":
            {"type": "object", "properties": {"county": {"type": "string"}, "code": {"type": "integer"}}}}}}}}}
        """);
    call(
        "PUT",
        "draft" + QUERY,
        """
        {"data": [{"name": "Borage", "note": "unseen", "sites": [{"county": "Kent", "code": 12345678901234567890}]},
          {"sites": [{"county": "Devon"}]}]}
        """);
    // The signature of a PNG, with nothing behind it.
    services.request(
        "POST",
        "/api/v1/collections/" + collection + "/scan" + QUERY,
        "image/png",
        HexFormat.of().parseHex("89504e470d0a1a0a"));
    edit();
    browser.shows("#scans", "The scan cannot be shown");

    chord(ALT, "m");
    browser.press(TAB, "t");
    chord(ALT, "i");
    browser.press("Fife", TAB, "3");
    chord(CONTROL, ENTER);
    browser.shows("#state", "Complete");

    assertThat(call("GET", "lessons", "").at("/items/0/truth"))
        .isEqualTo(
            Json.MAPPER.readTree(
                """
        [{"name": "Borage", "hardy": true, "note": "unseen", "sites":
          [{"county": "Kent", "code": 12345678901234567890}, {"county": "Devon"}, {"county": "Fife", "code": 3}]}]
        """));
  }

  @Test
  void theLinesOfAPageThatIsOneRecordAreItsItems() throws Exception {
    upload(Page.ofText(PAGE, "Bill 7\nRue\nSage"));
    call(
        "POST",
        "samples/learning",
        """
        {"task": {"name": "bills", "compare": {"records": "."}, "schema": {"type": "object", "properties": {
          "number": {"type": "integer"}, "lines": {"type": "array", "items":
            {"type": "object", "properties": {"herb": {"type": "string"}}}}}}}}
        """);
    edit();

    browser.press("7");
    chord(ALT, "n");
    browser.shows("#toast", "The whole page is one record");
    chord(ALT, "i");
    browser.press("Rue");
    chord(ALT, "i");
    browser.press("Sage");

    assertThat(fields()).containsExactly("7", "Rue", "Sage");
    assertThat(browser.texts("#records")).containsExactly("1 record");
  }

  @Test
  void someoneElsesDraftIsShownAndNotOverwritten() throws Exception {
    upload(
        new Page(
            PAGE,
            "Borage, 4.",
            null,
            List.of(new Sheet(0, 10, null, "https://iiif.invalid/1.jpg", List.of()))));
    edit();
    browser.shows("#lack", "iiif.invalid, which REMBLAI_IMAGE_HOSTS does not list");
    String draft = "draft" + QUERY;
    call("PUT", draft, Json.tree(Map.of("data", entries("Theirs", 1))).toString());

    browser.press("Mine");
    browser.shows("#conflict", "Mine", "Theirs · 1");
    assertThat(call("GET", draft, "").at("/draft/data")).isEqualTo(entries("Theirs", 1));

    browser.press(TAB, ENTER);
    browser.shows("#state", "Draft saved");
    assertThat(fields()).containsExactly("Theirs", "1");
    chord(CONTROL, "z");
    assertThat(fields()).containsExactly("Mine", "");
  }

  @Test
  void aTiffIsShownWithBoxesScaledFromTheirOwnUnit() throws Exception {
    Path alto =
        services.user.writes(
            "scanned/alto/1.xml",
            """
            <alto><Description><MeasurementUnit>mm10</MeasurementUnit></Description>
            <Layout><Page WIDTH="2000" HEIGHT="1000"><PrintSpace><TextBlock>
            <TextLine HPOS="500" VPOS="200" WIDTH="1000" HEIGHT="100"><String CONTENT="Borage"/></TextLine>
            </TextBlock></PrintSpace></Page></Layout></alto>
            """);
    ImageIO.write(
        new BufferedImage(600, 300, BufferedImage.TYPE_BYTE_BINARY),
        "tiff",
        alto.resolveSibling("1.tif").toFile());
    Path task = services.user.writes("scanned/task.json", TASK);
    services.user.runs(
        "sample",
        "--pages",
        "scanned/alto",
        "--collection",
        collection,
        "--task",
        task,
        "--for",
        "measuring",
        "--size",
        1);

    browser.open(services, "/collections/" + collection);
    browser.click("#measuring .primary");
    browser.find("#scans img");
    browser.press("Borage");

    Rectangle box = browser.find(".record-box").getRect();
    Rectangle image = browser.find("#scans img").getRect();
    assertThat(browser.find("#scans img").getDomProperty("naturalWidth")).isEqualTo("600");
    assertThat(box.width).isCloseTo(image.width / 2, within(2));
    assertThat(box.x - image.x).isCloseTo(image.width / 4, within(2));
    assertThat(box.y - image.y).isCloseTo(image.height / 5, within(2));
  }

  private void upload(Page page) throws Exception {
    call("POST", "pages", Json.tree(Map.of("page", page)).toString());
    call("POST", "samples/learning", "{\"size\": 1, \"task\": " + TASK + "}");
  }

  private void edit() {
    browser.open(services, "/collections/" + collection + "/edit" + QUERY);
    browser.find("#fields textarea");
  }

  private void chord(Keys modifier, CharSequence key) {
    new Actions(browser.driver).keyDown(modifier).sendKeys(key).keyUp(modifier).perform();
  }

  private List<String> fields() {
    return browser.driver.findElements(By.tagName("textarea")).stream()
        .map(field -> String.valueOf(field.getDomProperty("value")))
        .toList();
  }

  private JsonNode call(String method, String route, String body) throws Exception {
    return services.api(method, "collections/" + collection + "/" + route, body);
  }

  /** A document, from each name followed by its page or pages. */
  private static JsonNode entries(Object... parts) {
    return Json.tree(
        Map.of(
            "entries",
            IntStream.iterate(0, i -> i < parts.length, i -> i + 2)
                .mapToObj(
                    i ->
                        Map.of(
                            "name",
                            parts[i],
                            "pages",
                            parts[i + 1] instanceof List<?> pages ? pages : List.of(parts[i + 1])))
                .toList()));
  }
}
