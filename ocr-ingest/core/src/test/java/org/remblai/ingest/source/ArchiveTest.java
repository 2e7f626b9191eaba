package org.remblai.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
  @TempDir Path folder;

  private Readings upload(String name, byte[] zip) throws IOException {
    return Readings.ofUpload(name, Samples.write(folder, "upload", zip));
  }

  @Test
  void anArchiveReadsAsTheFolderThatItUnpacksTo() throws IOException {
    byte[] flat = Samples.zip(UTF_8, "10.txt", "b", "2.txt", "a", "__MACOSX/._2.txt", "junk");
    byte[] nested = Samples.zip(UTF_8, "vol1/", "", "vol1\\10.txt", "b", "vol1/2.txt", "a");
    assertThat(upload("vol1.zip", flat).ids()).containsExactly("vol1/2", "vol1/10");
    assertThat(upload("vol1.zip", nested)).isEqualTo(upload("vol1.zip", flat));
  }

  @Test
  void namesFromWindowsKeepTheirAccents() throws IOException {
    byte[] zip = Samples.zip(Charset.forName("IBM437"), "Sénat.txt", "a");
    assertThat(upload("a.zip", zip).ids()).containsExactly("a/Sénat");
  }

  @Test
  void aMetsFileFindsItsPagesInTheArchive() throws IOException {
    byte[] zip =
        Samples.zip(
            UTF_8,
            "mets.xml",
            Samples.mets("b.xml", "a.hocr"),
            "a.hocr",
            "<html><div class=ocr_page>second</div>",
            "b.xml",
            Samples.alto("first"));
    assertThat(upload("a.zip", zip).texts()).containsExactly("first", "second");
  }

  @Test
  void aNameThatLeadsOutIsRefusedAndTheRestGoOn() throws IOException {
    Readings readings =
        upload("a.zip", Samples.zip(UTF_8, "../out.txt", "x", "/root.txt", "x", "in.txt", "x"));
    assertThat(readings.ids()).containsExactly("a/in");
    assertThat(readings.refusals()).hasSize(2).allMatch(m -> m.contains("leads out of its folder"));
    assertThat(upload("../a.txt", new byte[] {'x'}).refusal()).contains("leads out of its folder");
  }

  @Test
  void unpackingIsBoundedWhateverSizeIsStated() throws IOException {
    byte[] zip = Samples.zip(UTF_8, "big.txt", "a".repeat(30_000_000));
    assertThat(upload("a.zip", zip).refusal()).contains("a.zip: it unpacks past the limit");

    ByteBuffer bytes = ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN);
    int directory = bytes.getInt(zip.length - 6);
    bytes.putInt(directory + 24, 10_000);
    assertThat(upload("a.zip", zip).refusal()).contains("more than the archive states");
  }

  @Test
  void aCutOrNestedArchiveIsRefused() throws IOException {
    byte[] zip = Samples.zip(UTF_8, "inner.zip", "PK\3\4");
    assertThat(upload("a.zip", zip).refusal()).contains("a.zip/inner.zip", "within an archive");
    assertThat(upload("a.zip", Arrays.copyOf(zip, 40)).refusal()).contains("get a fresh copy");
  }
}
