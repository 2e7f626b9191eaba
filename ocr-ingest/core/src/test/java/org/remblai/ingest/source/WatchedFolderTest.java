package org.remblai.ingest.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.common.failure.UnreachableException;

class WatchedFolderTest {
  @TempDir Path folder;

  private Instant now = Instant.EPOCH;
  private WatchedFolder watched;

  @BeforeEach
  void watch() {
    Clock clock =
        new Clock() {
          @Override
          public Instant instant() {
            return now;
          }

          @Override
          public ZoneId getZone() {
            return ZoneOffset.UTC;
          }

          @Override
          public Clock withZone(ZoneId zone) {
            return this;
          }
        };
    watched = new WatchedFolder(folder, Readings.PAGES, clock);
  }

  /** Polls now, and again after a while. */
  private Readings after(Duration wait) {
    List<Reading> all = new ArrayList<>();
    watched.poll(all::add);
    now = now.plus(wait);
    watched.poll(all::add);
    return new Readings(all);
  }

  @Test
  void aFileComesOnceItIsStillAndAgainWhenItChanges() throws IOException {
    Samples.write(folder, "vol/1.txt", "grow");
    assertThat(after(Duration.ofSeconds(1)).all()).isEmpty();
    Samples.write(folder, "vol/1.txt", "growing");
    assertThat(after(Duration.ofSeconds(1)).all()).isEmpty();
    assertThat(after(Duration.ofSeconds(1))).isEqualTo(Readings.of(folder));
    assertThat(after(WatchedFolder.PATIENCE).all()).isEmpty();

    Samples.write(folder, "vol/1.txt", "corrected");
    assertThat(after(WatchedFolder.QUIET).texts()).containsExactly("corrected");
  }

  private List<FolderPages.Gone> goneAfter(Duration wait) {
    after(WatchedFolder.QUIET);
    after(wait);
    List<FolderPages.Gone> gone = new ArrayList<>();
    watched.pollGone(gone::add);
    return gone;
  }

  @Test
  void aDeletedFileIsGoneOnceAndARenamedOneIsKnownByItsText() throws IOException {
    Samples.write(folder, "1.txt", "Borage");
    Samples.write(folder, "2.txt", "Rue");
    Samples.write(folder, "3.txt", "Borage");
    assertThat(goneAfter(FolderPages.GRACE)).isEmpty();

    Files.delete(folder.resolve("1.txt"));
    Files.move(folder.resolve("2.txt"), folder.resolve("two.txt"));

    assertThat(goneAfter(Duration.ZERO)).isEmpty();
    assertThat(goneAfter(FolderPages.GRACE))
        .containsExactly(new FolderPages.Gone(List.of("1", "2"), Map.of("2", "two")));
    assertThat(goneAfter(FolderPages.GRACE)).isEmpty();
  }

  @Test
  void aFileThatComesBackSoonOrAFolderThatEmptiesLosesNoPage() throws IOException {
    Samples.write(folder, "1.txt", "Borage");
    Samples.write(folder, "2.txt", "Rue");
    goneAfter(Duration.ZERO);

    Files.delete(folder.resolve("1.txt"));
    goneAfter(Duration.ZERO);
    Samples.write(folder, "1.xml", Samples.alto("Borage"));
    assertThat(goneAfter(FolderPages.GRACE)).isEmpty();

    Files.delete(folder.resolve("1.xml"));
    Files.delete(folder.resolve("2.txt"));
    assertThat(goneAfter(WatchedFolder.PATIENCE)).isEmpty();
  }

  @Test
  void aStalledCopyWaitsAndHoldsNoOtherFileBack() throws IOException {
    Samples.write(folder, "1.xml", Samples.alto("one").substring(0, 40));
    Samples.write(folder, "2.txt", "");
    Samples.write(folder, "3.txt.part", "three");
    Samples.write(folder, "4.txt", "four");
    assertThat(after(WatchedFolder.QUIET).page().id()).isEqualTo("4");

    Samples.write(folder, "1.xml", Samples.alto("one"));
    assertThat(after(WatchedFolder.QUIET).page().id()).isEqualTo("1");
  }

  @Test
  void aFileThatKeepsItWaitingIsNamedOnce() throws IOException {
    Samples.write(folder, "1.xml", "<alto><Page>");

    assertThat(after(WatchedFolder.MENTION).all())
        .singleElement()
        .asString()
        .contains("1.xml looks unfinished");
    assertThat(after(WatchedFolder.MENTION).all()).isEmpty();
  }

  @Test
  void whatStaysUnfinishedIsRefusedOnce() throws IOException {
    Samples.write(folder, "1.xml", "<alto><Page>");
    assertThat(after(WatchedFolder.PATIENCE).refusal()).contains("1.xml");
    assertThat(after(WatchedFolder.PATIENCE).all()).isEmpty();
  }

  @Test
  void aVolumeWaitsForItsMetsFileAndItsParts() throws IOException {
    String mets = Samples.mets("b.xml", "a.xml");
    Samples.write(folder, "vol/a.xml", Samples.alto("a"));
    Samples.write(folder, "vol/mets.xml", mets.substring(0, 50));
    assertThat(after(WatchedFolder.QUIET).all()).isEmpty();
    Samples.write(folder, "vol/mets.xml", mets);
    assertThat(after(WatchedFolder.QUIET).all()).isEmpty();

    Samples.write(folder, "vol/b.xml", Samples.alto("b"));
    assertThat(after(WatchedFolder.QUIET).ids()).containsExactly("vol/b", "vol/a");
  }

  @Test
  void aFileThatCouldNotBeSentComesAgain() throws IOException {
    Samples.write(folder, "1.txt", "one");
    after(Duration.ZERO);
    now = now.plus(WatchedFolder.QUIET);
    Consumer<Reading> down =
        reading -> {
          throw new UnreachableException("down");
        };
    assertThatThrownBy(() -> watched.poll(down)).hasMessage("down");
    assertThat(after(Duration.ZERO).ids()).containsExactly("1");
  }
}
