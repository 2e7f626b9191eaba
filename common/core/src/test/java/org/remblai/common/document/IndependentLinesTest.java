package org.remblai.common.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndependentLinesTest {
  @TempDir Path folder;

  private final List<String> ids = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();

  private void read(byte[] bytes) throws IOException {
    IndependentLines.read(
        Files.write(folder.resolve("lines.jsonl"), bytes),
        60,
        document -> ids.add(document.id()),
        (line, message) -> refusals.add(message));
  }

  @Test
  void eachBadLineIsRefusedWithItsNumberAndTheRestGoIn() throws IOException {
    read(
        """
        {"id": "a", "data": {}}
        {"id": "b", "data": {"name":

        {"data": {}}
        {"id": "c"}
        {"id": "d", "data": {"name": "%s"}}
        {"id": "e", "data": []}"""
            .formatted("x".repeat(20_000))
            .getBytes(UTF_8));

    assertThat(ids).containsExactly("a", "e");
    assertThat(refusals)
        .satisfiesExactly(
            message -> assertThat(message).startsWith("line 2: not valid JSON"),
            message -> assertThat(message).startsWith("line 4: there is no \"id\""),
            message -> assertThat(message).startsWith("line 5: there is no \"data\""),
            message -> assertThat(message).startsWith("line 6: it has more than 60 characters"));
  }

  @Test
  void aFileSavedOnWindowsReadsTheSame() throws IOException {
    read(
        "\uFEFF{\"id\": \"é\", \"data\": {}}\r\n{\"id\": 2, \"data\": {}}\r\n"
            .getBytes(StandardCharsets.UTF_16LE));

    assertThat(ids).containsExactly("é", "2");
    assertThat(refusals).isEmpty();
  }
}
