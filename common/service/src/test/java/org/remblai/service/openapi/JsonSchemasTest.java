package org.remblai.service.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Interval;
import org.remblai.common.scope.Purpose;
import org.remblai.common.task.Task;
import org.remblai.service.openapi.JsonSchemas.Direction;

class JsonSchemasTest {
  record Shelf(String shelfMark) {}

  record Book(
      String title,
      @Nullable String author,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer year,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<@Nullable String> notes,
      @JsonUnwrapped Shelf shelf,
      @JsonIgnore String secret,
      @Nullable Book sequel,
      Purpose purpose,
      int copies) {
    @JsonProperty
    boolean rare() {
      return copies == 1;
    }
  }

  final JsonSchemas schemas = new JsonSchemas();

  @Test
  void anAnswerHasTheKeysThatJacksonWritesAndRequiresThoseAlwaysThere() {
    Schema book = schema(Book.class, Direction.RESPONSE);

    assertThat(book.getProperties())
        .containsOnlyKeys(
            "title",
            "author",
            "year",
            "notes",
            "shelf_mark",
            "sequel",
            "purpose",
            "copies",
            "rare");
    Book bare =
        new Book("Herbal", null, null, List.of(), new Shelf("A1"), "", null, Purpose.PRODUCTION, 1);
    assertThat(Json.tree(bare).fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(book.getRequired());
  }

  @Test
  void onlyWhatCanBeWrittenAsNullMayBeNull() {
    var properties = schema(Book.class, Direction.RESPONSE).getProperties();

    assertThat(properties.get("title").getType()).containsExactly(SchemaType.STRING);
    assertThat(properties.get("author").getType())
        .containsExactly(SchemaType.STRING, SchemaType.NULL);
    assertThat(properties.get("year").getType()).containsExactly(SchemaType.INTEGER);
    assertThat(properties.get("notes").getItems().getType()).contains(SchemaType.NULL);
    assertThat(properties.get("sequel").getAnyOf().get(0).getRef()).endsWith("Book");
  }

  @Test
  void aRequestMayLeaveOutWhatHasADefault() {
    assertThat(schema(Book.class, Direction.REQUEST).getRequired())
        .containsExactly("title", "shelf_mark");
  }

  @Test
  void aTypeWithAFormOfItsOwnIsDescribedByThatForm() {
    assertThat(schema(Interval.class, Direction.RESPONSE).getPrefixItems())
        .map(Schema::getTitle)
        .containsExactly("low", "high");
    assertThat(schema(SetDigest.class, Direction.RESPONSE).getType())
        .containsExactly(SchemaType.STRING);
    assertThat(schema(Purpose.class, Direction.RESPONSE).getEnumeration())
        .containsExactly("production", "diagnostic");
    assertThat(schema(Task.class, Direction.RESPONSE).getType()).containsExactly(SchemaType.OBJECT);
  }

  private Schema schema(Class<?> type, Direction direction) {
    String ref = schemas.of(Json.MAPPER.constructType(type), direction).getRef();
    return schemas.components().get(ref.substring(ref.lastIndexOf('/') + 1));
  }
}
