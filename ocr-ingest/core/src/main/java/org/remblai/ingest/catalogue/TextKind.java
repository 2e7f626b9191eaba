package org.remblai.ingest.catalogue;

import java.util.Locale;
import java.util.regex.Pattern;
import org.remblai.ingest.format.OcrFormat;

/** What a catalogue says that a linked file holds, from the least wanted to the most. */
enum TextKind {
  NONE,
  PDF,
  PLAIN,
  /** Markup that is not said to be OCR, as BnF and DFG files leave it. */
  MARKUP,
  HOCR,
  ALTO,
  PAGE;

  private static final Pattern METADATA =
      Pattern.compile("\\b(mods|marc\\w*|mets|tei|rdf|dc|mix|premis|ead|lido|json|techmd|amd)\\b");
  private static final Pattern SAYS_TEXT = Pattern.compile("ocr|fulltext");
  private static final Pattern SAYS_ALTO = Pattern.compile("\\balto");
  private static final Pattern SAYS_FORMAT =
      Pattern.compile("(?i)https?:[^ ]*(alto|hocr|primaresearch)");
  private static final Pattern SAYS_PAGE =
      Pattern.compile("\\bprima(\\b|research)|page\\+xml|\\bpage-?xml");

  /** {@code label} is a profile, a use or a caption. */
  static TextKind of(String mediaType, String label, String link) {
    String type = mediaType.toLowerCase(Locale.ROOT);
    String said = type + " " + label.toLowerCase(Locale.ROOT).replace('_', ' ');
    String form = type.isEmpty() || type.endsWith("octet-stream") ? OcrFormat.ending(link) : type;
    if (isImage(mediaType, label, link)) {
      return NONE;
    } else if (SAYS_PAGE.matcher(said).find()) {
      return PAGE;
    } else if (SAYS_ALTO.matcher(said).find() || form.equals("alto")) {
      return ALTO;
    } else if (said.contains("hocr") || OcrFormat.ending(link).equals("hocr")) {
      return HOCR;
    } else if (METADATA.matcher(said).find()) {
      return NONE;
    } else if (form.contains("xml") || (form.contains("html") && SAYS_TEXT.matcher(said).find())) {
      return MARKUP;
    } else if (form.startsWith("text/plain") || form.equals("txt")) {
      return PLAIN;
    }
    return form.endsWith("pdf") ? PDF : NONE;
  }

  /** What is declared outranks a link's ending: some libraries' ALTO is named after its scan. */
  static boolean isImage(String mediaType, String label, String link) {
    String type = mediaType.toLowerCase(Locale.ROOT);
    boolean declaredText =
        type.startsWith("text/")
            || type.contains("xml")
            || type.contains("html")
            || SAYS_FORMAT.matcher(label).find();
    return type.startsWith("image/") || (!declaredText && OcrFormat.isNamedAsImage(link));
  }
}
