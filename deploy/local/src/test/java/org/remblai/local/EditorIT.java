package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.openqa.selenium.Keys.ALT;
import static org.openqa.selenium.Keys.ARROW_DOWN;
import static org.openqa.selenium.Keys.ARROW_LEFT;
import static org.openqa.selenium.Keys.ARROW_UP;
import static org.openqa.selenium.Keys.CONTROL;
import static org.openqa.selenium.Keys.END;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.TAB;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WindowType;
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
    browser.chord(ALT, "u");
    browser.chord(ALT, "n");
    browser.press(ENTER, ENTER);
    browser.shows("#unclaimed", "0 unclaimed words");
    browser.press(END, ", 8x");
    browser.driver.navigate().refresh();

    browser.shows(".fault", "\"8x\" is not a whole number");
    assertThat(browser.fields())
        .containsExactly(
            "𠮷 Borage", "4", "Sweet cicely", "7, 8x", "<b>Rue</b>", "9", "Sage Tansy", "12");
    browser.chord(CONTROL, ENTER);
    browser.shows("#toast", "breaks the schema");
    browser.screenshot("editor-without-scan");
    assertThat(call("GET", "truth", "").path("items")).isEmpty();

    browser.press(END, Keys.BACK_SPACE, TAB, ARROW_DOWN);
    browser.chord(ALT, "x");
    browser.chord(CONTROL, "z");
    browser.press(END, ARROW_LEFT.toString().repeat("Tansy".length()));
    browser.chord(ALT, "s");
    browser.chord(CONTROL, ENTER);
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

    browser.chord(ALT, "m");
    browser.press(TAB, "t");
    browser.chord(ALT, "i");
    browser.press("Fife", TAB, "3");
    browser.chord(CONTROL, ENTER);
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
    browser.chord(ALT, "n");
    browser.shows("#toast", "The whole page is one record");
    browser.chord(ALT, "i");
    browser.press("Rue");
    browser.chord(ALT, "i");
    browser.press("Sage");

    assertThat(browser.fields()).containsExactly("7", "Rue", "Sage");
    assertThat(browser.texts("#records")).containsExactly("1 record");
  }

  @Test
  void twoPeopleEditOnePageAndAreAskedOnlyAboutTheSameField() throws Exception {
    upload(
        new Page(
            PAGE,
            "Borage, 4.\nRue, 9.",
            null,
            List.of(new Sheet(0, 18, null, "https://iiif.invalid/1.jpg", List.of()))));
    call("PUT", "draft" + QUERY, Json.tree(Map.of("data", entries("Bor", 4, "Rue", 9))).toString());
    edit();
    browser.shows("#lack", "iiif.invalid, which REMBLAI_IMAGE_HOSTS does not list");

    Browser.another(
        other -> {
          edit(other);
          other.press(ENTER, TAB, END, "1");
          other.chord(ALT, "n");
          other.press("Tansy");
          saved("Bor", 4, "Rue", 91, "Tansy", List.of());
          browser.press(END, ARROW_LEFT, "u");
          saved("Bour", 4, "Rue", 91, "Tansy", List.of());
          // The cursor has stayed, and Undo leaves the other's work alone.
          browser.press("-");
          assertThat(browser.fields()).startsWith("Bou-r");
          browser.chord(CONTROL, "z");
          browser.chord(CONTROL, "z");
          saved("Bor", 4, "Rue", 91, "Tansy", List.of());

          other.press(ARROW_UP, ARROW_UP, END, "ago");
          saved("Borago", 4, "Rue", 91, "Tansy", List.of());
          browser.press(END, "age");
          browser.shows(".conflict", "Borage", "Borago");
          browser.press(TAB, END, ", 5");
          browser.screenshot("editor-conflict");
          assertThat(browser.fields()).startsWith("Borage", "4, 5");
          browser.click(".conflict [value=theirs]");
          saved("Borago", List.of(4, 5), "Rue", 91, "Tansy", List.of());
          browser.chord(CONTROL, "z");
          saved("Borage", List.of(4, 5), "Rue", 91, "Tansy", List.of());

          other.press("!");
          other.click(".conflict [value=theirs]");
          int version = call("GET", "draft" + QUERY, "").at("/draft/version").asInt();
          other.shows("#state", "Draft saved");
          assertThat(other.fields()).startsWith("Borage", "4, 5");
          assertThat(call("GET", "draft" + QUERY, "").at("/draft/version").asInt())
              .isEqualTo(version);
          browser.chord(CONTROL, ENTER);
          browser.shows("#state", "Complete");
        });
  }

  @Test
  void twoTabsThatCloseDuringAnOutageKeepTheirTextAndTheTruthCanBeGoneBackTo() throws Exception {
    upload(Page.ofText(PAGE, "Borage, 4.\nRue, 9."));
    truth("", List.of(), "Bor", 4, "Ru", 9);
    String home = browser.driver.getWindowHandle();
    List<String> tabs = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      tabs.add(browser.driver.switchTo().newWindow(WindowType.TAB).getWindowHandle());
      edit();
      browser.cutOff(true);
    }
    browser.press(ENTER, ENTER, END, "e");
    browser.shows("#state", "Not saved yet");
    browser.driver.close();
    browser.driver.switchTo().window(tabs.get(0));
    browser.press(ENTER, END, "age");
    browser.shows("#state", "Not saved yet");
    browser.driver.close();
    browser.driver.switchTo().window(home);

    edit();
    saved("Borage", 4, "Rue", 9);

    truth("Bor", 4, "Ru", 90);
    browser.driver.navigate().refresh();
    saved("Borage", 4, "Rue", 90);

    browser.chord(ALT, "r");
    browser.click("#start button:last-child");
    browser.shows("#records", "0 records");
    browser.chord(CONTROL, ENTER);
    browser.shows("#empty", "the page has 4 words");
    browser.press(ENTER);
    browser.shows("#state", "Draft saved");
    browser.chord(ALT, "r");
    browser.shows("#start", "The page’s truth (2 records)");
    browser.press(ENTER);
    browser.shows("#state", "Complete");
    assertThat(browser.fields()).containsExactly("Bor", "4", "Ru", "90");
    assertThat(call("GET", "truth", "").path("items")).hasSize(2);
  }

  @Test
  void theMouseFillsOneFieldAtATimeAndAPlaceHoldsOnlyWhileItSpellsTheValue() throws Exception {
    upload(Page.ofText(PAGE, "Borage 4\nSweet cicely\n7"));
    edit();

    clickText(2, 2);
    clickText(7, 2);
    clickText(11, 3);
    clickText(22, 2);
    saved("Borage", 4, "Sweet cicely", 7);
    browser.shows("#unclaimed", "0 unclaimed words");

    browser.click("#fields textarea");
    browser.chord(CONTROL, "a");
    browser.press("Mandrake");
    browser.shows("#unclaimed", "1 unclaimed word");
    assertThat(browser.find(".unprinted").getDomProperty("value")).isEqualTo("Mandrake");

    upload(Page.ofText(PAGE, "INDEX OF HERBS\nBorage 4\nSweet cicely\n7"));
    assertThat(call("GET", "draft" + QUERY, "").at("/places/~1entries~11~1name/start").asInt())
        .isEqualTo(24);
    browser.press("s");
    browser.shows("#text", "INDEX OF HERBS");
    browser.shows("#unclaimed", "4 unclaimed words");
  }

  @Test
  void fieldsTakeWhatTheSchemaAllowsAndOtherKeysAreShown() throws Exception {
    upload(Page.ofText(PAGE, "Total 1,234.50"));
    call(
        "POST",
        "samples/learning",
        """
        {"task": {"name": "mixed", "schema": {"type": "object", "additionalProperties": false, "properties": {
          "total": {"type": "number"},
          "pages": {"anyOf": [{"type": "array", "items": {"type": "integer"}}, {"const": "<see also>"}]},
          "tags": {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"const": "none"}]},
          "seller": {"type": "object", "properties": {"town": {"type": "string"}}}}}}}
        """);
    call("PUT", "draft" + QUERY, "{\"data\": {\"remark\": \"made up\"}}");
    edit();
    browser.shows(".group > h3", "seller");
    browser.shows("#extras", "remark: made up");
    browser.click("#extras li button");

    browser.press("1,234.50", TAB, "see");
    browser.shows(".fault", "Read as 1234.5", "\"see\" is not a list or \"<see also>\"");
    browser.screenshot("editor-form");
    browser.click(".instead");
    browser.press(TAB, "none");
    browser.chord(CONTROL, ENTER);
    browser.shows("#state", "Complete");

    assertThat(call("GET", "lessons", "").at("/items/0/truth").toString())
        .matches("\\{\"total\":1234.50?,\"pages\":\"<see also>\",\"tags\":\"none\"}");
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

  @Test
  void theScanScrollsToTheValueOfATallRecord() throws Exception {
    String line =
        "<TextLine HPOS='10' VPOS='%1$d' WIDTH='180' HEIGHT='20'><String CONTENT='%2$s' HPOS='10' VPOS='%1$d' WIDTH='180' HEIGHT='20'/></TextLine>";
    call(
        "PUT",
        "files/tall.xml",
        "<alto><Layout><Page WIDTH='200' HEIGHT='2000'><PrintSpace><TextBlock>"
            + line.formatted(100, "Borage")
            + line.formatted(1800, "41")
            + "</TextBlock></PrintSpace></Page></Layout></alto>");
    call("POST", "samples/learning", "{\"size\": 1, \"task\": " + TASK + "}");
    call("PUT", "draft?page=tall", Json.tree(Map.of("data", entries("Borage", 41))).toString());
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(new BufferedImage(200, 2000, BufferedImage.TYPE_BYTE_BINARY), "png", png);
    services.request(
        "POST",
        "/api/v1/collections/" + collection + "/scan?page=tall",
        "image/png",
        png.toByteArray());
    browser.open(services, "/collections/" + collection + "/edit?page=tall");
    browser.find(".field-box");

    browser.press(TAB);

    Rectangle pane = browser.find("#scans").getRect();
    await()
        .untilAsserted(
            () ->
                assertThat(browser.find(".field-box").getRect().y)
                    .isBetween(pane.y, pane.y + pane.height));
  }

  private void upload(Page page) throws Exception {
    call("POST", "pages", Json.tree(Map.of("page", page)).toString());
    call("POST", "samples/learning", "{\"size\": 1, \"task\": " + TASK + "}");
  }

  private void edit() {
    edit(browser);
  }

  private void edit(Browser in) {
    in.open(services, "/collections/" + collection + "/edit" + QUERY);
    in.find("#fields textarea");
  }

  private void truth(Object... parts) throws Exception {
    call("POST", "truth", Json.tree(Map.of("id", PAGE, "data", entries(parts))).toString());
  }

  /** Waits for the service to hold this draft. */
  private void saved(Object... parts) {
    await()
        .untilAsserted(
            () ->
                assertThat(call("GET", "draft" + QUERY, "").at("/draft/data"))
                    .isEqualTo(entries(parts)));
  }

  /** A double or triple click on a character of the OCR text. */
  private void clickText(int offset, int clicks) {
    List<?> point =
        (List<?>)
            browser.driver.executeScript(
                """
                const [range, text] = [new Range(), document.getElementById("text").firstChild];
                range.setStart(text, arguments[0]);
                range.setEnd(text, arguments[0] + 1);
                const { x, y, width, height } = range.getBoundingClientRect();
                return [x + width / 3, y + height / 2];
                """,
                offset);
    for (int click = 1; click <= clicks; click++) {
      for (String type : List.of("mousePressed", "mouseReleased")) {
        browser.driver.executeCdpCommand(
            "Input.dispatchMouseEvent",
            Map.of(
                "type",
                type,
                "x",
                point.get(0),
                "y",
                point.get(1),
                "button",
                "left",
                "clickCount",
                click));
      }
    }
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
