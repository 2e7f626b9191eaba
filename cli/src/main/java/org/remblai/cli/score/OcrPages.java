package org.remblai.cli.score;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.set.Spool;
import org.remblai.cli.read.ReadFlags;
import org.remblai.cli.read.TaskPages;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;

/** The OCR pages of {@code --pages}, kept until their truth and prediction come by. */
public final class OcrPages implements AutoCloseable {
  /** A page, with the neighbour on which its last entry may go on. */
  public record Source(Page page, @Nullable Page next) {}

  private final Spool spool = new Spool();
  private final Map<String, Supplier<byte[]>> pages = new ConcurrentSkipListMap<>();
  private final SortedSet<String> lacking = new ConcurrentSkipListSet<>();
  private int total;
  private int refused;
  private boolean whateverTheId;

  /**
   * Reads the pages; those that cannot be are reported on {@code err}.
   *
   * @param single whether the truth is one document, which one page is then the page of
   */
  public void read(Path path, ReadFlags flags, Task task, boolean single, PrintWriter err) {
    TaskPages.check(List.of(path));
    refused =
        TaskPages.read(
            List.of(path),
            flags,
            task,
            err,
            (page, next) -> pages.put(page.id(), spool.keep(Json.bytes(new Source(page, next)))));
    total = pages.size();
    whateverTheId = single && total == 1;
  }

  /** The page with this id, which can be taken once; null if there is none. */
  public @Nullable Source take(String id) {
    Supplier<byte[]> page = pages.remove(whateverTheId ? pages.keySet().iterator().next() : id);
    if (page == null) {
      lacking.add(id);
      return null;
    }
    return Json.read(page.get(), Source.class);
  }

  public boolean allRead() {
    return refused == 0;
  }

  /** After scoring: what to say of the truth that met no page; refused if that is all of it. */
  public Optional<String> warning(Path path) {
    if (lacking.isEmpty()) {
      return Optional.empty();
    }
    if (total == pages.size()) {
      throw new BadInputException(
          total == 0
              ? path + ": it holds no page that could be read; check the path"
              : "%s: no page has an id of the truth: one is \"%s\" and the other \"%s\"; a page's id is its path below that folder, less the extension"
                  .formatted(path, pages.keySet().iterator().next(), lacking.first()));
    }
    return Optional.of(
        "scored with no grounding and no blame from the page, having no page: "
            + Warnings.some(List.copyOf(lacking)));
  }

  @Override
  public void close() {
    spool.close();
  }
}
