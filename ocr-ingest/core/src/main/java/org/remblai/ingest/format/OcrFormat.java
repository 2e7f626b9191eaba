package org.remblai.ingest.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.remblai.common.failure.BadInputException;

/** What a file holds, told from its first bytes. */
public enum OcrFormat {
  TEXT,
  ALTO,
  PAGE,
  ABBYY,
  HOCR,
  PDF,
  METS,
  IIIF,
  ZIP,
  IMAGE;

  private static final String READABLE = "ALTO, PAGE XML, hOCR, ABBYY XML, PDF or plain text";
  private static final int HEAD = 2048;

  private static final Pattern IMAGE_START =
      Pattern.compile(
          "\\xFF\\xD8\\xFF|\\x89PNG|II[*+]\\x00|MM\\x00[*+]|GIF8[79]a|\\x00{3}\\x0CjP  |\\xFFO\\xFFQ"
              + "|RIFF....WEBP|BM....\\x00{4}|\\x00...ftyp(heic|mif1|avif)|P[1-6]\\n\\d+ \\d+\\n",
          Pattern.DOTALL);
  private static final Pattern OFFICE_START = Pattern.compile("\\xD0\\xCF\\x11\\xE0|\\{\\\\rtf");
  private static final Pattern PACKED_START =
      Pattern.compile("\\x1F\\x8B|7z\\xBC\\xAF|Rar!\\x1A|BZh\\d1AY|.{257}ustar", Pattern.DOTALL);
  private static final Pattern PADDING = Pattern.compile("[\\s\\xEF\\xBB\\xBF\\xFE\\xFF]*");
  private static final Pattern HTML =
      Pattern.compile("(?i)<(!doctype )?html\\b|class=[\"']?ocr_(page|line)");
  private static final Pattern XML_START =
      Pattern.compile("<(\\?xml|!DOCTYPE|(\\w+:)?(alto|PcGts|document|mets)[\\s>/])");
  private static final Pattern JSON_START = Pattern.compile("(\\[\\s*)?\\{\\s*\"");

  /** Endings that promise markup: with other content the file is damaged, and is no plain text. */
  private static final Set<String> NEVER_TEXT =
      Set.of("xml", "alto", "hocr", "html", "json", "jsonl", "pdf", "zip", "docx");

  /** Tells the format, or says with a {@link BadInputException} why the file cannot be read. */
  public static OcrFormat of(Content content) throws IOException {
    String head;
    try (InputStream in = content.bytes().get()) {
      head = new String(in.readNBytes(HEAD), ISO_8859_1);
    }
    if (head.startsWith("%PDF-")
        || (head.contains("%PDF-") && ending(content.name()).equals("pdf"))) {
      return PDF;
    } else if (head.startsWith("PK\3\4") || head.startsWith("PK\5\6")) {
      return ZIP;
    } else if (IMAGE_START.matcher(head).lookingAt()) {
      return IMAGE;
    } else if (OFFICE_START.matcher(head).lookingAt()) {
      throw officeRefusal(content);
    } else if (PACKED_START.matcher(head).lookingAt()) {
      throw content.refusal("it is packed, but not as a ZIP; unpack it and give the folder");
    }
    // Without its zero bytes, the ASCII of UTF-16 reads like that of any other encoding.
    return ofText(content, PADDING.matcher(head.replace("\0", "")).replaceFirst(""));
  }

  private static OcrFormat ofText(Content content, String head) throws IOException {
    String ending = ending(content.name());
    if (head.startsWith("<") && HTML.matcher(head).find()) {
      return HOCR;
    } else if (XML_START.matcher(head).lookingAt()
        || (head.startsWith("<") && NEVER_TEXT.contains(ending))) {
      return ofXml(content);
    } else if (JSON_START.matcher(head).lookingAt() && !ending.equals("txt")) {
      return IIIF;
    } else if (NEVER_TEXT.contains(ending)) {
      throw content.refusal(
          (head.isEmpty() ? "it is empty" : "its content is not what ." + ending + " promises")
              + "; get a fresh copy, or name it .txt if it is plain text");
    }
    return TEXT;
  }

  private static OcrFormat ofXml(Content content) throws IOException {
    try (Xml xml = Xml.open(content)) {
      return switch (xml.name()) {
        case "alto" -> ALTO;
        case "PcGts" -> PAGE;
        case "document" -> ABBYY;
        case "html" -> HOCR;
        case "mets", "OAI-PMH" -> METS;
        default ->
            throw content.refusal(
                "XML that opens with <" + xml.name() + "> is not an OCR format; give " + READABLE);
      };
    }
  }

  /** What follows the last dot of a file's name, in lower case. */
  public static String ending(String name) {
    int dot = name.lastIndexOf('.');
    return dot > name.lastIndexOf('/') ? name.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }

  public static boolean isNamedAsImage(String name) {
    return ending(name).matches("jpe?g|jp2|tiff?|png");
  }

  public static BadInputException officeRefusal(Content content) {
    return content.refusal(
        "it is an office document, not OCR output; save it as PDF or as plain text");
  }

  static BadInputException binaryRefusal(Content content) {
    return content.refusal(
        "it is not text; give " + READABLE + ", or --encoding if it is UTF-16 with no mark");
  }

  /** Opens a file of this format to read its sheets. */
  public SheetReader open(Content content) throws IOException {
    return switch (this) {
      case TEXT -> new TextReader(content);
      case ALTO -> new AltoReader(Xml.open(content));
      case PAGE -> new PageXmlReader(Xml.open(content));
      case ABBYY -> new AbbyyReader(Xml.open(content));
      case HOCR -> new HocrReader(content);
      case PDF -> PdfReader.open(content);
      case IMAGE -> throw new NeedsOcrException(content.name() + ": it is an image, and");
      case METS, IIIF, ZIP ->
          throw content.refusal(
              "it holds other files, where a page is expected; give it by itself");
    };
  }
}
