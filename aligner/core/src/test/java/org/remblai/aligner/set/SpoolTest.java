package org.remblai.aligner.set;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SpoolTest {
  @Test
  void bytesComeBackFromMemoryAndFromDisk() {
    try (Spool spool = new Spool(8)) {
      List<String> texts = List.of("in", "memory", "past the budget", "", "é");
      List<Supplier<byte[]>> kept =
          texts.stream().map(text -> spool.keep(text.getBytes(UTF_8))).toList();
      for (int i = texts.size() - 1; i >= 0; i--) {
        assertThat(new String(kept.get(i).get(), UTF_8)).isEqualTo(texts.get(i));
      }
    }
  }
}
