package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QualityReportTest {
  @Test
  void findingOneRecordOfTwoEarnsTwoThirds(@TempDir Path folder) throws IOException {
    Path truth =
        Files.writeString(
            folder.resolve("truth.json"),
            "{\"plants\": [{\"name\": \"Borage\"}, {\"name\": \"Tansy\"}]}");
    Path prediction =
        Files.writeString(folder.resolve("found.json"), "{\"plants\": [{\"name\": \"Tansy\"}]}");

    assertEquals("soft_f1 0.667 (2.0/3)", QualityReport.of(truth, prediction));
  }
}
