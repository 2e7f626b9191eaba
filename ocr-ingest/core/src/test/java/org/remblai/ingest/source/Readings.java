package org.remblai.ingest.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.remblai.common.page.CleanPage;
import org.remblai.common.page.Page;
import org.remblai.common.task.Unit;

/** All that one call gave. */
public record Readings(List<Reading> all) {
  public static final ReadOptions PAGES = ReadOptions.of(Unit.PAGE);

  public static Readings of(Path... paths) {
    return of(PAGES, paths);
  }

  public static Readings of(ReadOptions options, Path... paths) {
    List<Reading> all = new ArrayList<>();
    PageSource.local(List.of(paths), options, all::add);
    return new Readings(all);
  }

  static Readings ofUpload(String name, Path content) {
    List<Reading> all = new ArrayList<>();
    PageSource.upload(name, content, PAGES, all::add);
    return new Readings(all);
  }

  public List<Page> pages() {
    return only(Reading.Read.class).map(Reading.Read::page).toList();
  }

  /** The one page, when nothing was refused. */
  public Page page() {
    assertThat(refusals()).isEmpty();
    assertThat(pages()).hasSize(1);
    return pages().get(0);
  }

  public List<String> ids() {
    return pages().stream().map(Page::id).toList();
  }

  /** Cleaned, with headers in place. */
  public List<String> texts() {
    return pages().stream().map(page -> CleanPage.whole(page).text()).toList();
  }

  public List<String> refusals() {
    return only(Reading.Refused.class).map(Reading.Refused::message).toList();
  }

  /** The one refusal. */
  public String refusal() {
    assertThat(refusals()).hasSize(1);
    return refusals().get(0);
  }

  public List<String> notes() {
    return only(Reading.Note.class).map(Reading.Note::message).toList();
  }

  private <T> Stream<T> only(Class<T> kind) {
    return all.stream().filter(kind::isInstance).map(kind::cast);
  }
}
