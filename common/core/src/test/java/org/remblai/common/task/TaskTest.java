package org.remblai.common.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;

class TaskTest {
  @TempDir Path folder;

  @Test
  void readsTheSchemaAndPromptBesideIt() throws IOException {
    Files.writeString(folder.resolve("schema.json"), "\uFEFF{\"type\": \"object\"}");
    Files.writeString(folder.resolve("prompt.txt"), "Relevez\r\nles entrées.");

    Task task = read("index.yaml", "schema: schema.json\nprompt: prompt.txt\nunit: document");

    assertThat(task.name()).isEqualTo("index");
    assertThat(task.schema().get("type").text()).isEqualTo("object");
    assertThat(task.prompt()).isEqualTo("Relevez\nles entrées.");
    assertThat(task.unit()).isEqualTo(Unit.DOCUMENT);
  }

  @Test
  void travelsInOnePiece() throws IOException {
    Task task =
        read(
            "t.yaml",
            "name: t\nschema: {type: object}\ncontinues: true\ncompare: {threshold: 0.7}");

    Task sent = Json.read(Json.bytes(task), Task.class);

    assertThat(sent.toJson().toString()).isEqualTo(task.toJson().toString());
    assertThat(sent.compare().get("threshold").number(0, 1, 0)).isEqualTo(0.7);
  }

  @Test
  void anUploadedTaskOpensNoFile() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.txt"), "not for the model");

    Task task = Task.fromJson(Json.object().put("name", "t").put("prompt", secret.toString()));

    assertThat(task.prompt()).isEqualTo(secret.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t.yaml | name: t~compar: {}       | line 2: compar is an unknown key; did you mean "compare"?
          t.yaml | unit: file               | line 1: unit cannot be "file"; use one of page, document
          t.yaml | continues: sometimes     | line 1: continues must be true or false
          t.yaml | name: t~~schema: no.json | line 3: schema names
          t.yaml | name: a~name: b          | line 2: not valid YAML (Duplicate field
          t.yaml | name: t~compare: a: b    | line 2: not valid YAML (mapping values are not allowed here)
          t.yaml | - name                   | the file must be a mapping
          t.yaml | ~                        | the file is empty
          t.json | {"name": "t",~}          | line 2: not valid JSON
          t.json | {"name": "t"}~{"a": 1}   | line 2: more follows the first document
          """)
  void namesThePlaceAndCauseOfAMistake(String name, String text, String message) {
    assertThatThrownBy(() -> read(name, text.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(name, message)
        .hasMessageNotContaining("\n");
  }

  @Test
  void namesAMissingFile() {
    assertThatThrownBy(() -> Task.read(folder.resolve("absent.yaml")))
        .hasMessageContaining("absent.yaml: no such file");
  }

  private Task read(String name, String text) throws IOException {
    return Task.read(Files.writeString(folder.resolve(name), text));
  }
}
