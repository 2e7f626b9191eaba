package org.remblai.ingest.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.document.Document;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;

class RecordsPlaceTest {
  private final RecordsPlace place = new RecordsPlace("r", FieldPath.parse("entries"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{\"name\": \"Rue\"}]",
        "{\"items\": [{\"name\": \"Rue\"}]}",
        "{\"page\": {\"entries\": [{}]}}"
      })
  void objectsToRecordsThatStandElsewhere(String truth) throws Exception {
    assertThat(place.objection(new Document("a", Json.MAPPER.readTree(truth))))
        .contains(
            "the truth of page a has no \"entries\", which is where run r looks for its records");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "[]",
        "{\"folio\": 4}",
        "{\"entries\": []}",
        "{\"entries\": [{\"name\": \"Rue\"}]}"
      })
  void acceptsRecordsInTheirPlaceAndEmptyPages(String truth) throws Exception {
    assertThat(place.objection(new Document("a", Json.MAPPER.readTree(truth)))).isEmpty();
  }
}
