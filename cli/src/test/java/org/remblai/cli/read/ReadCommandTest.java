package org.remblai.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;

class ReadCommandTest {
  private static final String PAGE = "— 12 —\nAubert, rue Dau-\nphine.\nAubry.";

  @TempDir Path folder;

  private Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  @Test
  void theTextIsCleanedUnlessItIsAskedForRaw() throws IOException {
    Path page = write("page.txt", PAGE);
    assertThat(Invocation.of("read", page).out())
        .isEqualTo("— 12 —\nAubert, rue Dauphine.\nAubry.\n");
    assertThat(Invocation.of("read", "--body", page).out())
        .isEqualTo("Aubert, rue Dauphine.\nAubry.\n");
    assertThat(Invocation.of("read", "--raw", page).out()).isEqualTo(PAGE + "\n");
  }

  @Test
  void aBadFileIsReportedAndTheRestArePrinted() throws IOException {
    write("1.txt", "one");
    write("2.xml", "<alto>");
    write("3.txt", "three");
    Invocation read = Invocation.of("read", folder);

    assertThat(read.out()).isEqualTo("one\n\fthree\n");
    assertThat(read.err()).startsWith("remblai: ").contains("2.xml, line 1").hasLineCount(1);
    assertThat(read.exit()).isEqualTo(2);
  }

  @Test
  void jsonShowsWordsAndRawJsonIsTheStoredPage() throws IOException {
    Path page =
        write(
            "page.hocr",
            "<div class=ocr_page><span class=ocrx_word title='bbox 1 2 4 6; x_wconf 91'>Aubert</span>");

    assertThat(
            Invocation.of("read", "--json", page).json().at("/sheets/0/blocks/0/lines/0/words/0"))
        .hasToString("{\"text\":\"Aubert\",\"box\":[1,2,3,4],\"confidence\":91}");
    String stored = Invocation.of("read", "--json", "--raw", page).out();
    assertThat(Json.read(stored.getBytes(UTF_8), Page.class).text()).isEqualTo("Aubert");
  }

  @Test
  void theEncodingCanBeNamed() throws IOException {
    Path page = Files.write(folder.resolve("page.txt"), "Łódź".getBytes("ISO-8859-2"));
    assertThat(Invocation.of("read", "--encoding", "latin-2", page).out()).isEqualTo("Łódź\n");
    assertThat(Invocation.of("read", "--encoding", "utf-8", page).err()).contains("not in UTF-8");
    assertThat(Invocation.of("read", "--encoding", "polish", page).err())
        .contains("\"polish\" is unknown");
  }
}
