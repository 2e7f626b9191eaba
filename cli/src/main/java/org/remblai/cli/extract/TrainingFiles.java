package org.remblai.cli.extract;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.remblai.cli.read.ReadFlags;
import org.remblai.cli.read.TaskPages;
import org.remblai.cli.terminal.Words;
import org.remblai.common.document.Answers;
import org.remblai.common.document.Document;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.DocumentsByPage;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.extractor.tagger.training.TrainingPage;

/** Pairs pages with their truth. */
final class TrainingFiles {
  /** How many pages back the heading of a page with truth is looked for. */
  private static final int EARLIER_PAGES = 10;

  private TrainingFiles() {}

  /** The pages that have truth. As in scoring, two single files pair whatever their names. */
  static List<TrainingPage> read(
      Task task, List<Path> paths, ReadFlags flags, Path truthPath, PrintWriter err) {
    DocumentSet set = DocumentSet.open(truthPath, task);
    DocumentsByPage truth =
        new DocumentsByPage(set.single() && paths.size() == 1 && Files.isRegularFile(paths.get(0)));
    set.forEach(truth::add);
    if (truth.left().isEmpty()) {
      throw new BadInputException(
          truthPath + ": too little truth, as it holds no document; give the truth of some pages");
    }

    List<TrainingPage> lessons = new ArrayList<>();
    List<Page> earlier = new ArrayList<>();
    List<String> others = new ArrayList<>();
    TaskPages.read(
        paths,
        flags,
        task,
        err,
        (page, next) -> {
          Document known = truth.take(page.id());
          if (known == null) {
            others.add(page.id());
          } else {
            lessons.add(
                new TrainingPage(page, next, Answers.first(known.data()), List.copyOf(earlier)));
          }
          earlier.add(page);
          earlier
              .subList(
                  0, next == null ? earlier.size() : Math.max(0, earlier.size() - EARLIER_PAGES))
              .clear();
        });
    if (lessons.isEmpty()) {
      throw new BadInputException(
          "%s: the truth does not belong to these pages, as no id is in both (the truth has %s; the pages have %s); a page's id is its path below the folder, without the extension"
              .formatted(
                  truthPath, truth.left().get(0), others.isEmpty() ? "none" : others.get(0)));
    }
    if (!truth.left().isEmpty()) {
      err.println(
          "note: the truth of %s is not used, as no page has its id (%s is one)"
              .formatted(
                  Words.count(truth.left().size(), "page"), Words.printable(truth.left().get(0))));
    }
    return lessons;
  }
}
