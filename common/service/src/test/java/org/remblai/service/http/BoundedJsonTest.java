package org.remblai.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.remblai.common.failure.BadInputException;
import org.remblai.service.event.Event;

class BoundedJsonTest {
  static final String PAGE = "{\"id\": 1, \"data\": \"" + "x".repeat(Event.PART_LIMIT) + "\"}\n";

  @Test
  void anyNumberOfTheLargestPagesPassesLineByLine() throws IOException {
    assertThat(read(PAGE.repeat(6), true)).isEqualTo(6L * PAGE.length());
  }

  @Test
  void theSameAsOneTextIsRefused() {
    assertThatThrownBy(() -> read(PAGE.repeat(6), false)).hasMessageContaining("too much JSON");
  }

  @Test
  void aLineOfCountlessSmallValuesIsRefusedByItsNumber() {
    assertThatThrownBy(() -> read("{}\n[" + "{},".repeat(3_000_000) + "{}]", true))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("line 2");
  }

  private static long read(String text, boolean byLine) throws IOException {
    return new BoundedJson(new ByteArrayInputStream(text.getBytes(UTF_8)), byLine)
        .transferTo(OutputStream.nullOutputStream());
  }
}
