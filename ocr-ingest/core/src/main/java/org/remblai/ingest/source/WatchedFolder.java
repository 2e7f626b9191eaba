package org.remblai.ingest.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.format.OcrFormat;

/**
 * Polls a folder for what is new or changed, with the ids that {@link PageSource#local} gives.
 *
 * <p>A file is read once it has stood still for {@link #QUIET}. Up to {@link #PATIENCE}, it also
 * waits while it looks unfinished: its end is missing, it is a scan whose OCR may follow, a part
 * that it lists is not there, or its subfolder is still being filled, since a METS file may come
 * last. After that it is read or refused as it is, and again when it changes.
 */
public final class WatchedFolder {
  public static final Duration QUIET = Duration.ofSeconds(2);
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  /** When a file that looks unfinished is named, so that the wait is no mystery. */
  static final Duration MENTION = Duration.ofSeconds(10);

  private static final Pattern XML_END =
      Pattern.compile("</(\\w+:)?(alto|PcGts|document|html)\\s*>", Pattern.CASE_INSENSITIVE);

  /** Of JPEG, JPEG 2000 and PNG. A TIFF has none. */
  private static final Pattern IMAGE_END = Pattern.compile("\\xFF\\xD9|IEND");

  private static final List<OcrFormat> MARKUP =
      List.of(OcrFormat.ALTO, OcrFormat.PAGE, OcrFormat.ABBYY, OcrFormat.HOCR);

  private static final Pattern CATALOGUE_NAME = Pattern.compile("(?i)(mets|manifest)[^/]*$");

  private record Stamp(long size, FileTime modified, @Nullable Object inode) {}

  /** A state of a file. Each has an entry of its own, so entries compare as states do. */
  private record Seen(Stamp stamp, SourceFile entry, Instant since) {}

  private final Path folder;
  private final ReadOptions options;
  private final Clock clock;
  private Map<Path, Seen> seen = new HashMap<>();
  private boolean waiting;

  /** What each item was made of when it was last given. */
  private final Map<SourceFile, List<?>> given = new HashMap<>();

  private final Set<SourceFile> mentioned = new HashSet<>();

  private final FolderPages pages = new FolderPages();

  public WatchedFolder(Path folder, ReadOptions options, Clock clock) {
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(folder + ": no such folder; create it, or check the path");
    }
    this.folder = folder;
    this.options = options;
    this.clock = clock;
  }

  /** Gives what has become ready. If the consumer throws, the next call gives that file again. */
  public void poll(Consumer<Reading> out) {
    Instant now = clock.instant();
    waiting |= look(now);
    if (waiting) {
      waiting = !give(now, out);
    }
  }

  /**
   * Gives the pages whose files were deleted or renamed since this began to watch, once no file is
   * waiting to be read. If the consumer throws, the next call gives them again.
   */
  public void pollGone(Consumer<FolderPages.Gone> out) {
    FolderPages.Gone gone = pages.gone(clock.instant());
    if (!waiting && !gone.pages().isEmpty()) {
      out.accept(gone);
      pages.forget(gone);
    }
  }

  /** Gives each item that is ready, and tells whether none is left. */
  private boolean give(Instant now, Consumer<Reading> out) {
    Map<SourceFile, Duration> still = new HashMap<>();
    Set<String> filling = new HashSet<>();
    for (Seen file : seen.values()) {
      Duration age = Duration.between(file.since(), now);
      still.put(file.entry(), age);
      if (age.compareTo(isUnfinishedCatalogue(file.entry()) ? PATIENCE : QUIET) < 0) {
        filling.add(subfolder(file.entry()));
      }
    }
    pages.present(still.keySet().stream().map(SourceFile::path).collect(Collectors.toSet()), now);
    given.keySet().retainAll(still.keySet());
    mentioned.retainAll(still.keySet());
    Map<String, @Nullable String> texts = new HashMap<>();
    ItemReader reader =
        new ItemReader(
            options,
            out.andThen(
                reading -> {
                  if (reading instanceof Reading.Read read) {
                    texts.put(read.page().id(), read.page().textDigest());
                  } else if (reading instanceof Reading.Refused refused) {
                    texts.put(refused.id(), null);
                  }
                }));
    // Where other files of OCR arrive, a scan's own may be on its way.
    boolean scansAlone =
        options.ocr() != null
            && still.keySet().stream()
                .noneMatch(
                    file ->
                        MARKUP.stream().anyMatch(file::is)
                            || file.kind() instanceof SourceFile.Listing);
    Map<Item, List<?>> ready = new LinkedHashMap<>();
    boolean all = true;
    for (Item item :
        new FileGrouping(Disk.inOrder(still.keySet()), options, new Downloads()).items()) {
      List<?> state = state(item, still);
      Duration age = age(item, still);
      if (state.equals(given.get(item.entry()))) {
        continue;
      }
      if (age.compareTo(QUIET) >= 0
          && (age.compareTo(PATIENCE) >= 0
              || (!filling.contains(subfolder(item.entry())) && isFinished(item, scansAlone)))) {
        ready.put(item, state);
      } else {
        all = false;
        if (age.compareTo(MENTION) >= 0
            && !isFinished(item, scansAlone)
            && mentioned.add(item.entry())) {
          out.accept(
              new Reading.Note(
                  "%s looks unfinished; it is taken as it is after %d minutes without a change"
                      .formatted(item.entry().content().name(), PATIENCE.toMinutes())));
        }
      }
    }
    reader.read(
        List.copyOf(ready.keySet()),
        item -> {
          pages.gave(item.entry().path(), new HashMap<>(texts), now);
          texts.clear();
          given.put(item.entry(), requireNonNull(ready.get(item)));
        });
    return all;
  }

  /** Notes the state of every file, and tells whether any has changed. */
  private boolean look(Instant now) {
    Map<Path, Seen> current = new HashMap<>();
    for (Path file : Disk.files(folder)) {
      Stamp stamp = stamp(file);
      Seen before = seen.get(file);
      current.put(
          file,
          before != null && before.stamp().equals(stamp)
              ? before
              : new Seen(stamp, Disk.entry(folder, file, options), now));
    }
    boolean changed = !current.equals(seen);
    seen = current;
    return changed;
  }

  private static Stamp stamp(Path file) {
    try {
      BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class);
      return new Stamp(is.size(), is.lastModifiedTime(), is.fileKey());
    } catch (IOException e) {
      // Reading will say what is wrong with it, if it is still there by then.
      return new Stamp(-1, FileTime.fromMillis(0), null);
    }
  }

  /** The first step of an id: a file at the top is a subfolder to itself. */
  private static String subfolder(SourceFile entry) {
    int slash = entry.id().indexOf('/');
    return slash < 0 ? entry.id() : entry.id().substring(0, slash + 1);
  }

  private static List<SourceFile> files(Item item) {
    return Stream.concat(Stream.of(item.entry()), item.sources().stream()).distinct().toList();
  }

  private static List<?> state(Item item, Map<SourceFile, Duration> still) {
    return item instanceof Item.Volume
        ? files(item).stream().filter(still::containsKey).toList()
        : List.of(item);
  }

  /** How long all of an item's files have stood still. */
  private static Duration age(Item item, Map<SourceFile, Duration> still) {
    return Collections.min(
        files(item).stream().map(file -> still.getOrDefault(file, PATIENCE)).toList());
  }

  private static boolean isUnfinishedCatalogue(SourceFile entry) {
    return entry.kind() instanceof SourceFile.Unknown
        && CATALOGUE_NAME.matcher(entry.path()).find();
  }

  private static boolean isFinished(Item item, boolean scansAlone) {
    boolean lacksParts =
        item instanceof Item.Volume volume
            && volume.parts().stream().anyMatch(part -> part.link() instanceof Link.Broken);
    return !lacksParts && files(item).stream().allMatch(file -> isFinished(file, scansAlone));
  }

  private static boolean isFinished(SourceFile entry, boolean scansAlone) {
    if (!(entry.kind() instanceof SourceFile.Known known)) {
      return entry.kind() instanceof SourceFile.Listing;
    }
    String tail = tail(requireNonNull(entry.content().file()));
    return switch (known.format()) {
      case IMAGE ->
          scansAlone
              && (IMAGE_END.matcher(tail).find()
                  || OcrFormat.ending(entry.path()).startsWith("tif"));
      case PDF -> tail.contains("%%EOF");
      case ZIP -> tail.contains("PK\5\6");
      case TEXT -> !tail.isEmpty();
      default -> XML_END.matcher(tail.replace("\0", "")).find();
    };
  }

  private static String tail(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - 2048));
      return new String(in.readNBytes(2048), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
