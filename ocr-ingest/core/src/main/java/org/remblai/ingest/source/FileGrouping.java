package org.remblai.ingest.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.ingest.catalogue.Catalogue;
import org.remblai.ingest.format.OcrFormat;

/** Sorts out which files belong together, so that each page is read once. */
final class FileGrouping {
  /** What travels with a delivery, and would otherwise pass for plain text. */
  private static final Pattern PAPERWORK =
      Pattern.compile(
          "(?i)(readme|licen[cs]e|bagit|bag-info|(tag)?manifest-(md5|sha\\d+))(\\.txt|\\.md)?"
              + "|.*\\.(md5|sha1|sha256|log|ya?ml|csv|tsv|xsd|xslt?|css|js|ini)");

  /** Folders that part a volume by format, as in alto/0001.xml beside images/0001.jpg. */
  private static final Pattern FORMAT_FOLDER =
      Pattern.compile(
          "(?i)/(alto|page|hocr|ocr|xml|te?xt|images?|img|scans?|jpe?g|jp2|tiff?|png)/$");

  private final List<SourceFile> entries = new ArrayList<>();
  private final Map<String, SourceFile> byPath = new HashMap<>();
  private final ReadOptions options;
  private final @Nullable Downloads downloads;

  /** Files that a catalogue or a page accounts for. */
  private final Set<SourceFile> covered = new HashSet<>();

  /** Files that a catalogue reads. */
  private final Set<String> claimed = new HashSet<>();

  /** Without {@code downloads}, no link leads beyond the entries. */
  FileGrouping(List<SourceFile> found, ReadOptions options, @Nullable Downloads downloads) {
    this.options = options;
    this.downloads = downloads;
    for (SourceFile entry : found) {
      if (!entry.chosen() && options.skips(entry.path().substring(entry.folder().length()))) {
        continue;
      }
      SourceFile same = byPath.putIfAbsent(entry.path(), entry);
      // A file that was named twice is one file; two members of an archive under one name are two.
      if (same == null || entry.content().file() == null) {
        entries.add(entry);
      }
    }
  }

  List<Item> items() {
    Map<SourceFile, Item> items = new HashMap<>();
    Map<String, SourceFile> scans = new HashMap<>();
    for (SourceFile entry : entries) {
      if (entry.kind() instanceof SourceFile.Listing listing) {
        items.put(entry, volume(entry, listing.catalogue()));
      } else if (entry.is(OcrFormat.IMAGE)) {
        scans.putIfAbsent(sheetKey(entry), entry);
      }
    }
    Set<String> transcribed = new HashSet<>();
    for (SourceFile entry : entries) {
      if (!entry.is(OcrFormat.IMAGE) && !items.containsKey(entry)) {
        transcribed.add(sheetKey(entry));
        if (!covered.contains(entry)) {
          items.put(entry, single(entry, scans.get(sheetKey(entry))));
        }
      }
    }
    for (SourceFile entry : entries) {
      if (entry.is(OcrFormat.IMAGE)
          && !covered.contains(entry)
          && !transcribed.contains(sheetKey(entry))) {
        items.put(entry, new Item.Single(entry, null));
      }
    }
    return withClashes(entries.stream().map(items::get).filter(Objects::nonNull).toList());
  }

  private Item volume(SourceFile entry, Catalogue catalogue) {
    Links links = new Links(entry, catalogue.files(), byPath, options, downloads);
    catalogue.files().forEach(link -> links.listed(link).ifPresent(covered::add));
    List<Item.Part> parts = new ArrayList<>();
    int absent = 0;
    int repeated = 0;
    int copies = 0;
    int position = 0;
    for (Catalogue.Part part : catalogue.parts()) {
      String id = ItemReader.numbered(entry.id(), ++position);
      if (part.area()) {
        continue;
      }
      Link link = new Link.Absent();
      if (part.text() == null) {
        absent++;
      } else {
        link = links.follow(part.text());
        String target = link instanceof Link.Local local ? local.entry().path() : part.text();
        if (!(link instanceof Link.Broken) && !claimed.add(target)) {
          link = new Link.Absent();
          repeated++;
        } else if (link instanceof Link.Local local) {
          id = local.listed() ? local.entry().id() : id;
          copies += Links.isWeb(part.text()) ? 1 : 0;
        }
      }
      parts.add(new Item.Part(id, link, part.image()));
    }
    List<String> notes = new ArrayList<>();
    Optional.ofNullable(catalogue.note()).ifPresent(notes::add);
    String of = entry.content().name() + ": of its " + parts.size() + " pages, ";
    if (absent > 0) {
      notes.add(of + absent + " had no OCR file");
    }
    if (repeated > 0) {
      notes.add(of + repeated + " had been listed before, and came only once");
    }
    if (copies > 0) {
      notes.add(of + copies + " lay in its folder, and needed no download");
    }
    return new Item.Volume(entry, parts, notes);
  }

  private static Item single(SourceFile entry, @Nullable SourceFile scan) {
    String name = entry.path().substring(entry.folder().length());
    if (!entry.chosen() && PAPERWORK.matcher(name).matches()) {
      return new Item.Passed(
          entry, entry.content().name() + ": passed over as no page; name it by itself to read it");
    }
    return new Item.Single(entry, scan == null ? null : relative(entry.folder(), scan.path()));
  }

  /** A scan lies in its page's folder, or one step up or aside. */
  private static String relative(String folder, String scan) {
    if (scan.startsWith(folder)) {
      return scan.substring(folder.length());
    }
    return "../" + scan.substring(folder.lastIndexOf('/', folder.length() - 2) + 1);
  }

  /** The same for an OCR file and its scan. */
  private static String sheetKey(SourceFile entry) {
    String stem = SourceFile.withoutEnding(entry.path()).substring(entry.folder().length());
    return FORMAT_FOLDER.matcher(entry.folder()).replaceFirst("/") + stem;
  }

  /** Files that would give no page in any case are left to be refused for their own fault. */
  private static List<Item> withClashes(List<Item> items) {
    Map<String, SourceFile> owners = new HashMap<>();
    List<Item> checked = new ArrayList<>();
    for (Item item : items) {
      SourceFile entry = item.entry();
      boolean givesPages =
          !(item instanceof Item.Passed
              || entry.kind() instanceof SourceFile.Unknown
              || entry.is(OcrFormat.IMAGE));
      SourceFile owner = givesPages ? owners.putIfAbsent(entry.id(), entry) : null;
      checked.add(
          owner == null
              ? item
              : new Item.Clash(
                  entry,
                  "%s and %s would both have the id %s; keep one, pass over one kind with --skip, or put each in a folder of its own and give the folder above"
                      .formatted(owner.content().name(), entry.content().name(), entry.id())));
    }
    return checked;
  }
}
