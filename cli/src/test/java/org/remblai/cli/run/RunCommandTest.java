package org.remblai.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.cli.Invocation;

class RunCommandTest {
  @TempDir Path folder;
  String nobody;

  @BeforeEach
  void files() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("pages")).resolve("a.txt"), "Borage, 4.");
    Files.writeString(folder.resolve("task.yaml"), "name: herbal");
    Files.writeString(
        folder.resolve("good.jsonl"), "{\"id\": \"a\", \"data\": {\"name\": \"Borage\"}}\n");
    Files.writeString(
        folder.resolve("broken.jsonl"),
        "{\"id\": \"a\", \"data\": {}}\n{\"id\": \"b\", \"data\": {\n");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      nobody = "http://127.0.0.1:" + free.getLocalPort();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --pages @absent --prediction @good.jsonl                       | absent: no such file or folder
          --pages @pages --prediction @broken.jsonl                      | broken.jsonl, line 2
          --pages @pages --prediction @good.jsonl --truth @absent.jsonl  | absent.jsonl: no such file
          --pages @pages --prediction @good.jsonl --model none           | give one of them
          --pages @pages --prediction @good.jsonl --collection a/b       | cannot name a collection
          --pages @pages --prediction @good.jsonl --limit 0              | give 1 or more
          --pages @pages --model none                                    | schema
          """)
  void refusesBadInputBeforeItNeedsAServer(String options, String message) {
    Invocation run = run(options);

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message).hasLineCount(1);
  }

  @Test
  void namesAServerThatDoesNotAnswer() {
    Invocation run = run("--pages @pages --prediction @good.jsonl");

    assertThat(run.exit()).isEqualTo(3);
    assertThat(run.err()).contains(nobody + " does not answer").hasLineCount(1);
  }

  /** A word that starts with @ is a file in the folder. */
  private Invocation run(String options) {
    return Invocation.of(
        Arrays.stream(("run --task @task.yaml --server " + nobody + " " + options).split(" "))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
            .toArray());
  }
}
