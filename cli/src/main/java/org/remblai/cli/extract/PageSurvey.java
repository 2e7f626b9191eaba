package org.remblai.cli.extract;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.remblai.cli.read.ReadFlags;
import org.remblai.cli.read.TaskPages;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.task.Task;
import org.remblai.common.task.Unit;
import org.remblai.extractor.starter.Starter;
import org.remblai.extractor.tagger.training.Continuation;
import org.remblai.extractor.tagger.training.TrainingPage;

/**
 * Finds from some pages and their truth what a page is, and whether pages go on from one to the
 * next.
 */
record PageSurvey(List<Path> paths, ReadFlags flags, Path truth, PrintWriter err) {

  /** The truth's starter, with the {@code unit} and {@code continues} that these call for. */
  Starter starter() {
    DocumentSet set = DocumentSet.open(truth);
    Starter starter = Starter.fromTruth(truth, set);
    TaskPages.check(paths);
    Set<String> pageIds = ids(starter);
    Set<String> fileIds = ids(starter.reading(Unit.DOCUMENT, false));
    if (set.single() && pageIds.size() > 1 && paired(set, pageIds) + paired(set, fileIds) == 0) {
      DocumentSet byPage = DocumentSet.openByPage(truth);
      if (paired(byPage, pageIds) + paired(byPage, fileIds) > 0) {
        set = byPage;
        starter = Starter.fromTruth(truth, byPage);
      }
    }
    if (paired(set, fileIds) > paired(set, pageIds)) {
      return starter.reading(Unit.DOCUMENT, false);
    }
    Task continued = starter.reading(Unit.PAGE, true).taggerTask();
    List<TrainingPage> pages = TrainingFiles.read(continued, paths, flags, truth, err);
    // The pages of one file are neighbours whatever the task says.
    pages.removeIf(page -> page.page().next() != null);
    return starter.reading(Unit.PAGE, Continuation.isShown(continued, pages));
  }

  private static long paired(DocumentSet set, Set<String> ids) {
    return set.withIdsOf(ids).ids().stream().filter(ids::contains).count();
  }

  private Set<String> ids(Starter starter) {
    Set<String> read = new HashSet<>();
    TaskPages.read(
        paths,
        flags,
        starter.taggerTask(),
        new PrintWriter(Writer.nullWriter()),
        (page, next) -> read.add(page.id()));
    return read;
  }
}
