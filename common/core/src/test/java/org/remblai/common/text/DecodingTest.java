package org.remblai.common.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecodingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "a",
        "é",
        "Sénat",
        "Müller",
        "Straße 5",
        "À Paris",
        "l’œuvre coûte 5 €\n",
        "Total £9.00\n",
        "{\"nom\": \"Bérard\"}",
        "Bäckerei Groß, Hauptstraße 5, Köln"
      })
  void textComesBackFromEveryUsualEncoding(String text) throws IOException {
    List<byte[]> forms =
        List.of(
            text.getBytes(UTF_8),
            ("\uFEFF" + text).getBytes(UTF_8),
            text.getBytes(UTF_16),
            text.getBytes("x-UTF-16LE-BOM"),
            text.getBytes("windows-1252"));
    for (byte[] bytes : forms) {
      assertThat(Decoding.read(bytes)).isEqualTo(text);
      assertThat(Decoding.read(Files.write(folder.resolve("text"), bytes))).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252"})
  void aFirstAccentMayComeLate(String encoding) throws IOException {
    String text = "{\"id\": \"plain\"}\n".repeat(200_000) + "Bérard";
    Path file = Files.write(folder.resolve("late.jsonl"), text.getBytes(encoding));
    assertThat(Decoding.read(file)).endsWith("\nBérard");
  }

  @Test
  void aNamedEncodingIsObeyed() throws IOException {
    Charset latin2 = Charset.forName("ISO-8859-2");
    assertThat(Decoding.read("Łódź".getBytes(latin2), latin2)).isEqualTo("Łódź");
    assertThat(Decoding.read("\uFEFFŁódź".getBytes(UTF_8), UTF_8)).isEqualTo("Łódź");
    assertThatThrownBy(() -> Decoding.read("Łódź".getBytes(latin2), UTF_8))
        .isInstanceOf(CharacterCodingException.class);
  }

  @Test
  void aMissingFileIsNamed() {
    assertThatThrownBy(() -> Decoding.read(folder.resolve("absent.txt")))
        .hasMessageContaining("absent.txt: no such file");
  }
}
