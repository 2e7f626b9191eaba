package org.remblai.ingest.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.common.page.Page;
import org.remblai.common.task.Unit;
import org.remblai.testing.Checkout;

class CatalogueTest {
  @TempDir Path folder;

  private Path write(String name, String content) throws IOException {
    return Samples.write(folder, name, content);
  }

  @Test
  void theAreasOfANewspaperAreNoPagesButKeepTheirNumbers() {
    Readings readings =
        Readings.of(Checkout.shared("data/layouts/british-library/0002647_18240217_mets.xml"));
    assertThat(readings.notes()).isEmpty();
    assertThat(readings.ids())
        .map(id -> id.substring(id.length() - 4))
        .containsExactly("0001", "0044", "0063", "0121");
    assertThat(readings.pages().subList(0, 3))
        .extracting(Page::next)
        .isEqualTo(readings.ids().subList(1, 4));
  }

  @Test
  void whatAManifestDeclaresOutranksALinksEnding() throws IOException {
    write("b1.jp2", Samples.alto("declared"));
    write("b2.jp2", Samples.alto("profiled"));
    Path manifest =
        write(
            "manifest.json",
            """
            {"type": "Manifest", "items": [
              {"seeAlso": [{"id": "b1.jp2", "format": "text/xml"}]},
              {"seeAlso": [{"id": "b2.jp2", "profile": "http://www.loc.gov/standards/alto/v3/alto.xsd"}]}]}
            """);
    assertThat(Readings.of(manifest).texts()).containsExactly("declared", "profiled");
  }

  @Test
  void divisionsComeByTheirOrderAndWhatTheyCoverIsReadOnce() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      write("alto/" + name + ".xml", Samples.alto(name));
    }
    write("alto/a.txt", "another group");
    Samples.write(folder, "big/c.png", Samples.SCAN);
    Path mets =
        write(
            "mets.xml",
            """
            <m:mets xmlns:m="http://www.loc.gov/METS/" xmlns:x="http://www.w3.org/1999/xlink">
            <m:fileSec><m:fileGrp USE="ALTO">
              <m:file ID="a"><m:FLocat x:href="file://./alto/a.xml"/></m:file>
              <m:file ID="b"><m:FLocat x:href="alto\\b.xml"/></m:file>
              <m:file ID="c"><m:FLocat x:href="alto/%63.xml"/></m:file></m:fileGrp>
            <m:fileGrp USE="TXT"><m:file ID="t"><m:FLocat x:href="alto/a.txt"/></m:file></m:fileGrp>
            <m:fileGrp><m:file ID="i"><m:FLocat x:href="big/c.png"/></m:file></m:fileGrp></m:fileSec>
            <m:structMap TYPE="LOGICAL"><m:div><m:fptr FILEID="b"/></m:div></m:structMap>
            <m:structMap TYPE="physical"><m:div>
              <m:div ORDER="10"><m:fptr FILEID="a"/></m:div>
              <m:div ORDER="2"><m:fptr FILEID="b"/></m:div>
              <m:div ORDER="1"><m:fptr FILEID="c"/><m:fptr FILEID="i"/></m:div>
            </m:div></m:structMap></m:mets>
            """);

    Readings readings = Readings.of(folder);
    assertThat(readings.refusals()).isEmpty();
    assertThat(readings.ids()).containsExactly("alto/c", "alto/b", "alto/a");
    assertThat(readings.pages()).map(Page::next).containsExactly("alto/b", "alto/a", null);
    assertThat(readings.pages().get(0).sheets().get(0).image()).isEqualTo("big/c.png");
    assertThat(readings.notes()).singleElement().asString().contains("ALTO, TXT, ALTO was read");
    assertThat(Readings.of(mets).ids()).containsExactly("mets/0001", "mets/0002", "mets/0003");
    assertThat(Readings.of(ReadOptions.of(Unit.DOCUMENT), folder).texts())
        .containsExactly("c\nb\na");
  }

  @Test
  void aMissingPartCostsItsPageOrItsDocument() throws IOException {
    write("a.xml", Samples.alto("a"));
    Path mets = write("mets.xml", Samples.mets("lost.xml", "a.xml"));

    assertThat(Readings.of(mets).ids()).containsExactly("mets/0002");
    assertThat(Readings.of(mets).refusal()).contains("lost.xml is not in its folder");
    assertThat(Readings.of(ReadOptions.of(Unit.DOCUMENT), mets).all())
        .singleElement()
        .isInstanceOf(Reading.Refused.class);
  }

  @Test
  void aLinkReachesNoFileBeyondWhatWasGiven() throws IOException {
    Path other = write("other.xml", Samples.alto("private"));
    Path mets = write("volume/mets.xml", Samples.mets("../other.xml", other.toUri().toString()));
    assertThat(Readings.of(mets).refusals()).hasSize(2);
    assertThat(Readings.of(folder).ids()).containsExactly("other");
  }

  @Test
  void anUploadFollowsNoLink() throws IOException {
    try (Library library = new Library()) {
      Path beside = write("a.xml", Samples.alto("a"));
      Path mets = write("mets.xml", Samples.mets("a.xml", beside.toString(), library.address("b")));

      assertThat(Readings.ofUpload("mets.xml", mets).refusals())
          .hasSize(3)
          .allMatch(message -> message.contains("is not in the upload"));
      assertThat(library.requests()).isEmpty();
    }
  }

  @Test
  void aManifestsLinksAreFetchedPolitely() throws IOException {
    try (Library library = new Library()) {
      String canvas =
          """
          {"images": [{"resource": {"@id": "%2$s.jpg"}}],
           "seeAlso": [{"@id": "%1$s.mods", "format": "text/xml", "profile": "mods"},
                       {"@id": "%1$s.txt", "format": "text/plain"},
                       {"@id": "%1$s", "format": "application/alto+xml"}]}
          """;
      String canvases =
          Stream.of("moved", "gone", "busy")
              .map(name -> canvas.formatted(library.address(name), name))
              .collect(Collectors.joining(", "));
      Path manifest =
          write(
              "book.json",
              "{\"@type\": \"sc:Manifest\", \"sequences\": [{\"canvases\": [{}, "
                  + canvases
                  + "]}]}");

      long start = System.nanoTime();
      Readings readings = Readings.of(manifest);

      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .isGreaterThan(Duration.ofMillis(2500));
      assertThat(library.requests()).containsExactly("moved", "new", "gone", "busy", "busy");
      assertThat(readings.ids()).containsExactly("book/0002", "book/0004");
      assertThat(readings.texts()).containsExactly("new", "busy");
      assertThat(readings.pages().get(1).sheets().get(0).image()).isEqualTo("busy.jpg");
      assertThat(readings.refusal()).contains("/gone", "answered 404");
      assertThat(readings.notes()).singleElement().asString().contains("1 had no OCR file");
    }
  }

  @Test
  void aDownloadedVolumeIsReadFromItsFolder() throws IOException {
    try (Library library = new Library()) {
      write("ocr/1.xml", Samples.alto("copy"));
      write("mets.xml", Samples.mets(library.address("volume/ocr/1.xml")));

      assertThat(Readings.of(folder).texts()).containsExactly("copy");
      assertThat(library.requests()).isEmpty();
    }
  }
}
