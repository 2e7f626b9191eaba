package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.interactions.Actions;

/** A page's view, in the report that needs no server. */
@ExtendWith(Browser.Shared.class)
class PageLayoutIT {
  @Test
  void aReportLightsWhatWasMissedAndCanBeReadAtAnyWidth(Browser browser, @TempDir Path folder)
      throws Exception {
    User user = new User(folder);
    List<String> herbs = IntStream.range(0, 30).mapToObj(i -> "Herb number " + (100 + i)).toList();
    String rest =
        herbs.stream()
            .map(name -> ", {\"name\": \"" + name + "\", \"pages\": [1]}")
            .collect(Collectors.joining());
    String set = "{\"id\": \"a\", \"data\": [{\"name\": \"Borage\", \"pages\": %s}%s" + rest + "]}";
    user.writes(
        "herbal/truth.jsonl",
        set.formatted("[4, 7]", ", {\"name\": \"Sweet cicely\", \"pages\": [9]}"));
    user.writes("herbal/new.jsonl", set.formatted("[4]", ""));
    user.writes("herbal/old.jsonl", "{\"id\": \"a\", \"data\": []}");
    user.writes(
        "herbal/ocr/a.txt",
        "𠮷 INDEX 7\nBorage, 4, 7.\nSweet cicely, 9.\n" + String.join(", 1.\n", herbs) + ", 1.");
    user.runs(
        (Object[])
            "score --truth herbal/truth.jsonl --prediction herbal/new.jsonl --baseline herbal/old.jsonl --pages herbal/ocr --html report.html"
                .split(" "));

    browser.driver.get(folder.resolve("report.html").toUri().toString());
    browser.shows("h1", "new against herbal");
    assertThat(browser.find(".lede time").getText()).matches("\\d{4}-\\d\\d-\\d\\d");
    browser.shows("#baseline", "Against the baseline, old", "soft_f1");
    browser.screenshot("report-baseline");

    browser.click("#pages a");
    assertThat(lit(browser, "td[data-missed] mark.missed")).isEqualTo("7 after Borage, 4, ");
    assertThat(browser.texts(".ocr .lit")).isEmpty();
    assertThat(lit(browser, "tbody[data-missed] th"))
        .startsWith("Sweet cicely")
        .contains("|9 after");
    browser.screenshot("report-missed");

    browser.driver.executeScript("document.querySelector('.heat').scrollIntoView()");
    Rectangle text = browser.find(".text .card").getRect();
    assertThat(text.y + text.height).isLessThanOrEqualTo(browser.find(".map").getRect().y);

    browser.driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    try {
      browser.driver.executeScript("document.querySelector('.records').scrollIntoView()");
      browser.screenshot("report-phone");
      assertThat(browser.find("[data-side=Truth]").getRect().width).isBetween(250, 390);
      assertThat(browser.find("[data-side=Prediction]").getRect().width).isBetween(250, 390);
    } finally {
      browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }
  }

  /** Points at an element, and gives each highlighted stretch with the text before it. */
  private static String lit(Browser browser, String selector) {
    new Actions(browser.driver).moveToElement(browser.find(selector)).perform();
    return String.valueOf(
        browser.driver.executeScript(
            """
            return [...CSS.highlights.get("missed")].map((range) => {
              const before = new Range();
              before.setStart(document.querySelector(".ocr"), 0);
              before.setEnd(range.startContainer, range.startOffset);
              return `${range} after ${before.toString().split("\\n").at(-1)}`;
            }).join("|");
            """));
  }
}
