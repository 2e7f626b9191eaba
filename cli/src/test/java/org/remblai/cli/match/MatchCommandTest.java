package org.remblai.cli.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;

class MatchCommandTest {
  @TempDir Path folder;

  @Test
  void termsGivePairsRunnersUpAndLeftovers() throws IOException {
    Path printed = file("a.txt", "\uFEFFBOULANGER\r\n\r\nboulangr\r\n=zzz\r\n");
    Path list = file("b.txt", "boulanger\nboucher\nnotaire\nNotaire\n");
    Invocation many = Invocation.of("match", "--many-to-one", printed, list);
    assertThat(many.out().lines().skip(1))
        .containsExactly(
            "pair,1,BOULANGER,1,boulanger,1.000,2,boucher,0.556",
            "pair,3,boulangr,1,boulanger,0.889,2,boucher,0.500",
            "only_a,4,'=zzz,,,,,,",
            "only_b,,,2,boucher,,,,",
            "only_b,,,3,notaire,,,,",
            "only_b,,,4,Notaire,,,,");
    assertThat(many.err()).contains("\"Notaire\" at 3 and 4", "Pairs: 2.");
    assertThat(Invocation.of("match", "--threshold", 0.8, printed, list).out())
        .contains("only_a,3,boulangr,,,,1,boulanger,0.889");
  }

  @Test
  void recordsAreComparedByTheFieldsThatBothTablesHave() throws IOException {
    Path old = file("a.csv", "id;title;year;box\nA1;Plan du port;1850;3\nA2;Plan du port;1902;4\n");
    Path recent = file("b.csv", "title,year\nPlan du port,1902\nPlan du Port,1850\n");
    Invocation run = Invocation.of("match", old, recent);
    assertThat(run.err()).contains("Compared: title, year");
    assertThat(run.out())
        .contains("pair,A1,Plan du port | 1850 | 3,2,", "pair,A2,Plan du port | 1902 | 4,1,");
    assertThat(Invocation.of("match", "--field", "title", old, file("c.txt", "plan du port")).err())
        .contains("Pairs: 1.");
  }

  @Test
  void aColumnOfNamesWithCommasIsOneColumn() throws IOException {
    Path names = file("one.csv", "Nom\r\nDupont, Jean\r\nMartin, Paul\r\n");

    assertThat(Invocation.of("match", names, file("n.txt", "Martin, Paul\nDupont, Jean")).err())
        .contains("Pairs: 2.");
  }

  @Test
  void badListsAreRefusedWithTheirCause() throws IOException {
    Path terms = file("a.txt", "maire\n");
    assertThat(Invocation.of("match", terms, file("long.txt", "a\n".repeat(50_001))).err())
        .contains("long.txt", "more than 50,000");
    assertThat(Invocation.of("match", terms, file("empty.txt", "\n")).err()).contains("is empty");
    assertThat(Invocation.of("match", terms, file("wide.csv", "name,trade\nRoy,maire\n")).err())
        .contains("--field", "name, trade");
    assertThat(Invocation.of("match", "--out", terms, terms, terms).exit()).isEqualTo(2);
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
