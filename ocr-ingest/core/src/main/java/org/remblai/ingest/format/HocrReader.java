package org.remblai.ingest.format;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Iterator;
import org.apache.commons.io.input.ProxyReader;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jsoup.parser.Tag;
import org.jspecify.annotations.Nullable;
import org.remblai.common.text.Decoding;

/** hOCR, parsed as HTML since much of it is not XML. Each page is dropped once it is read. */
final class HocrReader implements SheetReader {
  private final Content content;
  private final Content.OnDisk file;
  private final StreamParser parser;
  private final Iterator<Element> elements;
  private long charactersOfPage;
  private boolean any;

  HocrReader(Content content) throws IOException {
    this.content = content;
    this.file = content.onDisk();
    Parser html = Parser.htmlParser();
    // XHTML may write <title/>, which HTML takes as open to the end of the file.
    html.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
    try {
      parser = new StreamParser(html).parse(metered(), "");
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
    elements = parser.iterator();
  }

  private Reader metered() throws IOException {
    Charset encoding = content.encoding();
    return new ProxyReader(
        encoding == null
            ? Decoding.open(file.path())
            : Files.newBufferedReader(file.path(), encoding)) {
      @Override
      protected void afterRead(int count) {
        charactersOfPage += count;
        if (charactersOfPage > OcrLimits.MARKUP_BYTES) {
          throw content.tooLarge("the hOCR of one page", OcrLimits.MARKUP_BYTES);
        }
      }
    };
  }

  @Override
  public @Nullable ParsedSheet next() {
    charactersOfPage = 0;
    while (elements.hasNext()) {
      Element element = elements.next();
      if (element.hasClass("ocr_page") || (!any && isBodyOfLines(element))) {
        any = true;
        ParsedSheet leaf = HocrSheet.read(element);
        element.empty();
        return leaf;
      }
    }
    if (!any) {
      throw content.refusal(
          "it is HTML with no ocr_page, so not hOCR; give the engine's output, or plain text");
    }
    return null;
  }

  private static boolean isBodyOfLines(Element element) {
    return element.nameIs("body") && element.selectFirst(".ocr_line, .ocrx_word") != null;
  }

  @Override
  public void close() throws IOException {
    try (file) {
      parser.close();
    }
  }
}
