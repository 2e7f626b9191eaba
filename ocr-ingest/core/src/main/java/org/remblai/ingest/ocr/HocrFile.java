package org.remblai.ingest.ocr;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.remblai.common.page.OcrEngine;

/** Tesseract's pages as one hOCR file, in which each names its scan and the engine. */
final class HocrFile {
  private static final Pattern GEOMETRY =
      Pattern.compile("; (bbox \\d+ \\d+ \\d+ \\d+); ppageno \\d+(; scan_res \\d+ \\d+)?$");

  private static final String FRAME =
      """
      <!DOCTYPE html>
      <html xmlns="http://www.w3.org/1999/xhtml">
      <head>
      <meta http-equiv="Content-Type" content="text/html;charset=utf-8"/>
      %s
      <meta name="ocr-system" content="%s %s"/>
      <meta name="ocr-capabilities" content="ocr_page ocr_carea ocr_par ocr_line ocrx_word ocrp_wconf"/>
      <title>OCR</title>
      </head>
      <body>
      %s</body>
      </html>
      """;

  private HocrFile() {}

  /** What opens a file that was made from this scan by this engine, with no page missing. */
  static String mark(String source) {
    return "<meta name=\"remblai-source\" content=\"" + source + "\"/>";
  }

  /** A page that failed keeps its place, so that those after it keep their ids. */
  static String of(List<ScanOcr.PageOcr> pages, String image, OcrEngine engine, String source) {
    StringBuilder body = new StringBuilder();
    for (int number = 0; number < pages.size(); number++) {
      String failure = pages.get(number).failure();
      String markup = failure == null ? pages.get(number).hocr() : "<div class='ocr_page'> </div>";
      Document parsed = Jsoup.parse(markup, Parser.xmlParser());
      Element page = parsed.expectFirst(".ocr_page");
      Matcher found = GEOMETRY.matcher(page.attr("title"));
      String geometry =
          found.find() ? found.group().replaceFirst("ppageno \\d+", "ppageno " + number) : "";
      page.attr(
          "title",
          "image \"%s\"%s; x_engine \"%s\" \"%s\" \"%s\""
              .formatted(
                  image.replace('"', '_'),
                  geometry,
                  engine.name(),
                  engine.version(),
                  engine.settings()));
      if (failure != null) {
        page.attr("data-failure", failure);
      }
      String prefix = "p" + (number + 1) + "_";
      page.select("[id]").forEach(part -> part.id(prefix + part.id()));
      // HTML has no <div/>, which is how XML would write a picture's empty element.
      page.select("div:empty, p:empty, span:empty").forEach(empty -> empty.appendText(" "));
      body.append(page.outerHtml()).append('\n');
    }
    boolean whole = pages.stream().allMatch(page -> page.failure() == null);
    return FRAME.formatted(mark(whole ? source : ""), engine.name(), engine.version(), body);
  }
}
