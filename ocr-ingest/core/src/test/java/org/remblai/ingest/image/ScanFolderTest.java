package org.remblai.ingest.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanFolderTest {
  @TempDir Path disk;

  @ParameterizedTest
  @CsvSource({
    "v1/0001, 0001.png, book/ocr/v1/0001.png, 0",
    "0001, ../images/0001.tif, book/images/0001.tif, 0",
    "v1/0001, D:\\scans\\a.jp2, book/ocr/v1/a.jpg, 0",
    "v1/0001, '', book/ocr/v1/0001.JPG, 0",
    "v1/0003, v1.tif, book/ocr/v1.tif, 2"
  })
  void findsAScanByItsPathItsNameOrItsPage(String page, String named, String file, int frame)
      throws IOException {
    Path scan = touch(file);

    assertThat(pages().find(page, List.of(named), 0)).contains(new ScanFolder.Found(scan, frame));
  }

  @Test
  void theSheetsOfADocumentTakeTheFramesOfTheirTiffInTurn() throws IOException {
    Path scan = touch("book/ocr/fax.tif");

    assertThat(pages().find("invoice", List.of("fax.tif", "fax.tif"), 1))
        .contains(new ScanFolder.Found(scan, 1));
  }

  @Test
  void followsNoPathOutOfTheFoldersParent() throws IOException {
    Path outside = touch("private/photo.jpg");

    assertThat(pages().find("0001", List.of("../../private/photo.jpg"), 0)).isEmpty();
    assertThat(pages().find("0001", List.of(outside.toString()), 0)).isEmpty();
  }

  private ScanFolder pages() throws IOException {
    return new ScanFolder(Files.createDirectories(disk.resolve("book/ocr")));
  }

  private Path touch(String name) throws IOException {
    Files.createDirectories(disk.resolve(name).getParent());
    return Files.createFile(disk.resolve(name));
  }
}
