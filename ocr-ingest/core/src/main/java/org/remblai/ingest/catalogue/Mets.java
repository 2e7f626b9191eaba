package org.remblai.ingest.catalogue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.ingest.catalogue.Catalogue.Part;
import org.remblai.ingest.format.Content;
import org.remblai.ingest.format.Xml;

/** METS 1 and 2: the files of one text group, in the order of the physical structure. */
public final class Mets {
  private record Member(Group group, String link, TextKind kind, boolean image) {}

  /** A fileGrp; two may share a name. */
  private record Group(String name, int number) {}

  private record Division(double order, List<String> fileIds, List<Division> children) {}

  private final Xml xml;
  private final Map<String, Member> files = new LinkedHashMap<>();

  /** The file ids of an innermost division, and those of the division that holds it. */
  private record Leaf(List<String> own, List<String> outer) {}

  private List<Leaf> pages = List.of();

  private int groups;

  private Mets(Xml xml) {
    this.xml = xml;
  }

  /** Reads the group named {@code wanted}, or else the one that the rule picks. */
  public static Catalogue read(Content content, @Nullable String wanted) throws IOException {
    try (Xml xml = Xml.open(content)) {
      Mets mets = new Mets(xml);
      mets.parse();
      return mets.catalogue(content, wanted);
    }
  }

  private void parse() {
    boolean physical = false;
    while (xml.descendant(0)) {
      if (xml.name().equals("fileSec")) {
        group("files");
      } else if (xml.name().equals("structMap") && !physical) {
        String type = xml.attribute("TYPE") + xml.attribute("LABEL");
        physical = type.toLowerCase(Locale.ROOT).contains("physical");
        if (physical || pages.isEmpty()) {
          pages = new ArrayList<>();
          flatten(division(), List.of());
        }
      }
    }
  }

  private void group(String inherited) {
    String use = xml.attribute("USE");
    String id = xml.attribute("ID");
    Group group = new Group(!use.isEmpty() ? use : !id.isEmpty() ? id : inherited, groups++);
    for (int depth = xml.depth(); xml.child(depth); ) {
      if (xml.name().equals("fileGrp")) {
        group(group.name());
      } else if (xml.name().equals("file")) {
        file(group, group.name() + " " + id + " " + xml.attribute("USE"));
      }
    }
  }

  private void file(Group group, String label) {
    String id = xml.attribute("ID");
    String type = xml.attribute("MIMETYPE");
    String link = "";
    for (int depth = xml.depth(); xml.child(depth); ) {
      String location = xml.attribute("href") + xml.attribute("LOCREF");
      // OCR-D lists a downloaded copy after the URL that it came from.
      if (link.isEmpty() || (link.startsWith("http") && !location.isEmpty())) {
        link = location;
      }
    }
    if (!link.isEmpty()) {
      files.put(
          id,
          new Member(
              group, link, TextKind.of(type, label, link), TextKind.isImage(type, label, link)));
    }
  }

  private Division division() {
    Division division = new Division(xml.number("ORDER"), new ArrayList<>(), new ArrayList<>());
    for (int depth = xml.depth(); xml.child(depth); ) {
      if (xml.name().equals("div")) {
        division.children().add(division());
      } else {
        int pointer = xml.depth();
        do {
          division.fileIds().add(xml.attribute("FILEID"));
        } while (xml.descendant(pointer));
      }
    }
    return division;
  }

  private void flatten(Division division, List<String> outer) {
    List<Division> children = division.children();
    if (children.stream().noneMatch(child -> Double.isNaN(child.order()))) {
      children.sort(Comparator.comparingDouble(Division::order));
    }
    children.forEach(child -> flatten(child, division.fileIds()));
    if (children.isEmpty()) {
      pages.add(new Leaf(division.fileIds(), outer));
    }
  }

  private Catalogue catalogue(Content content, @Nullable String wanted) {
    Map<Group, List<Member>> texts = new LinkedHashMap<>();
    for (Member file : files.values()) {
      if (file.kind() != TextKind.NONE) {
        texts.computeIfAbsent(file.group(), group -> new ArrayList<>()).add(file);
      }
    }
    if (texts.isEmpty()) {
      throw content.refusal(
          "the METS file names no OCR files; if it lists only scans they need OCR, and if it lists"
              + " volumes give their own METS files");
    }
    List<String> names = texts.keySet().stream().map(Group::name).toList();
    List<Member> chosen =
        texts.values().stream()
            .filter(members -> wanted == null || members.get(0).group().name().equals(wanted))
            .max(
                Comparator.<List<Member>>comparingInt(List::size)
                    .thenComparing(members -> members.get(0).kind())
                    .thenComparingInt(members -> members.get(0).group().number()))
            .orElseThrow(
                () ->
                    content.refusal(
                        "it has no text group " + wanted + "; use " + String.join(" or ", names)));
    String note =
        names.size() == 1 || wanted != null
            ? null
            : ("%s: of the text groups %s, %s was read (the most files, then PAGE before ALTO before"
                    + " hOCR, then the last listed); `remblai read --group` shows another")
                .formatted(content.name(), String.join(", ", names), chosen.get(0).group().name());
    return new Catalogue(parts(chosen), files.values().stream().map(Member::link).toList(), note);
  }

  /** A file comes once, however often it is pointed to; one that never is comes last. */
  private List<Part> parts(List<Member> chosen) {
    Set<Member> left = new LinkedHashSet<>(chosen);
    List<Part> parts = new ArrayList<>();
    Set<Member> texts = Set.copyOf(chosen);
    for (Leaf page : pages) {
      List<Member> members = members(page.own());
      String image =
          members.stream()
              .filter(Member::image)
              .min(Comparator.comparing(file -> file.group().name().startsWith("THUMB")))
              .map(Member::link)
              .orElse(null);
      int before = parts.size();
      for (Member member : members) {
        if (left.remove(member)) {
          parts.add(new Part(member.link(), image));
        }
      }
      if (parts.size() == before && image != null) {
        List<Member> outer = members(page.outer());
        boolean area =
            members.stream().anyMatch(texts::contains)
                || (outer.stream().anyMatch(texts::contains) && outer.containsAll(members));
        parts.add(new Part(null, image, area));
      }
    }
    left.forEach(member -> parts.add(new Part(member.link(), null)));
    Set<String> shown = new HashSet<>();
    parts.stream().filter(part -> part.text() != null).forEach(part -> shown.add(part.image()));
    parts.replaceAll(
        part ->
            part.text() == null && !shown.add(part.image())
                ? new Part(null, part.image(), true)
                : part);
    return parts;
  }

  private List<Member> members(List<String> ids) {
    return ids.stream().map(files::get).filter(Objects::nonNull).toList();
  }
}
