package org.remblai.ingest.catalogue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.remblai.common.json.Json;
import org.remblai.ingest.catalogue.Catalogue.Part;
import org.remblai.ingest.format.Content;
import org.remblai.ingest.format.OcrLimits;

/** A IIIF Presentation manifest, version 2 or 3, whose canvases link to their OCR files. */
public final class Iiif {
  private Iiif() {}

  public static Catalogue read(Content content) throws IOException {
    JsonNode manifest = parse(content);
    String type = either(manifest, "type");
    if (type.endsWith("Collection")) {
      throw content.refusal("it is a IIIF collection; give the manifests that it lists");
    }
    if (!type.endsWith("Manifest")) {
      throw content.refusal("it is JSON, but not a IIIF manifest; keep it apart from the pages");
    }
    JsonNode canvases =
        manifest.has("items") ? manifest.path("items") : manifest.at("/sequences/0/canvases");
    List<Part> parts = new ArrayList<>();
    List<String> files = new ArrayList<>();
    for (JsonNode canvas : canvases) {
      List<JsonNode> links = links(canvas);
      String text =
          links.stream()
              .filter(link -> kind(link) != TextKind.NONE)
              .max(Comparator.comparing(Iiif::kind))
              .map(Iiif::address)
              .orElse(null);
      String image = image(canvas);
      parts.add(new Part(text, image.isEmpty() ? null : image));
      links.forEach(link -> files.add(address(link)));
      files.add(image);
    }
    if (parts.stream().allMatch(part -> part.text() == null)) {
      throw content.refusal(
          "no canvas links to an OCR file by seeAlso or rendering; its images need OCR, unless the"
              + " library offers the text as a download");
    }
    return new Catalogue(parts, files, null);
  }

  private static JsonNode parse(Content content) throws IOException {
    try {
      return Json.MAPPER.readTree(content.text(OcrLimits.MARKUP_BYTES));
    } catch (JsonProcessingException e) {
      throw content.refusal(
          e.getLocation() == null ? 1 : e.getLocation().getLineNr(),
          "the JSON is damaged or nests too deeply; mend it or download it again");
    }
  }

  private static List<JsonNode> links(JsonNode canvas) {
    List<JsonNode> links = new ArrayList<>(each(canvas.path("seeAlso")));
    links.addAll(each(canvas.path("rendering")));
    for (JsonNode annotations : canvas.path("annotations")) {
      annotations.path("items").forEach(annotation -> links.addAll(each(annotation.path("body"))));
    }
    links.removeIf(link -> address(link).isEmpty() || link.has("value"));
    return links;
  }

  private static TextKind kind(JsonNode link) {
    String label = link.path("profile") + " " + link.path("label");
    return TextKind.of(link.path("format").asText(), label, address(link));
  }

  /** The first image that is painted on a canvas, be it one of a choice or a part of one. */
  private static String image(JsonNode canvas) {
    JsonNode body =
        canvas.has("images") ? canvas.at("/images/0/resource") : canvas.at("/items/0/items/0/body");
    for (String inner : List.of("/0", "/default", "/items/0", "/source", "/full")) {
      body = body.at(inner).isMissingNode() ? body : body.at(inner);
    }
    return address(body);
  }

  /** Version 2 lets a list of one be its member, and a link be its bare address. */
  private static List<JsonNode> each(JsonNode node) {
    return node.isArray() ? node.valueStream().toList() : List.of(node);
  }

  private static String address(JsonNode link) {
    return link.isTextual() ? link.asText() : either(link, "id");
  }

  private static String either(JsonNode node, String key) {
    return node.path(node.has(key) ? key : "@" + key).asText();
  }
}
