package org.remblai.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.json.Json;

/**
 * What {@code deploy/local/check-api} is unlikely to send, and the documents of the services apart.
 */
@ExtendWith(FourProcesses.Shared.class)
class ApiIT {
  static final String FORM = "multipart/form-data; boundary=x";
  static final String FILES = "collections/malformed/files";
  static final String PART = "--x\r\nContent-Disposition: form-data; name=\"file\"";

  final FourProcesses services;

  ApiIT(FourProcesses services) {
    this.services = services;
  }

  static Stream<Arguments> malformed() {
    return Stream.of(
        Arguments.of(FILES, FORM, "no boundary", "malformed or cut short"),
        Arguments.of(
            FILES, FORM, PART + "; filename=\"a.txt\"\r\n\r\nRue", "malformed or cut short"),
        Arguments.of(
            FILES, FORM, "--x\r\nno header\r\n\r\nRue\r\n--x--\r\n", "malformed or cut short"),
        Arguments.of(
            FILES,
            FORM,
            PART + "\r\nContent-Type: text/plain; charset=none\r\n\r\nRue\r\n--x--\r\n",
            "cannot be decoded"),
        Arguments.of(
            FILES,
            FORM,
            PART + "\r\nContent-Type: application/pdf\r\n\r\nRue\r\n--x--\r\n",
            "has no file name"),
        Arguments.of(
            "runs", "application/json", "\0\0\0{\u00ff\u00ff\u00ff\u00ff", "cannot be decoded"),
        Arguments.of("runs/%00/pause", "application/json", "", "NUL"),
        Arguments.of(
            "collections/malformed/draft/complete?version=two",
            "application/json",
            "",
            "version is \"two\""));
  }

  @ParameterizedTest(name = "{index}: {3}")
  @MethodSource("malformed")
  void aMalformedRequestIsToldWhatToMend(String route, String type, String body, String words)
      throws Exception {
    HttpResponse<String> answer =
        services.request("POST", "/api/v1/" + route, type, body.getBytes(ISO_8859_1));

    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(400);
    assertThat(Json.MAPPER.readTree(answer.body()).path("detail").asText()).contains(words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text/html,*/*;q=0.8", "text/csv", "text/plain"})
  void aRouteAnswersInJsonWhateverIsAccepted(String accepted) throws Exception {
    HttpResponse<String> answer = get("register", "/api/v1/measurements?collection=none", accepted);

    assertThat(answer.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("application/json");
    assertThat(answer.body()).isEqualTo("{\"items\":[],\"next\":null}");
  }

  @ParameterizedTest
  @ValueSource(strings = {";;/", "text/html;q=high"})
  void aMalformedAcceptHeaderIsTheRequestsFault(String accepted) throws Exception {
    assertThat(get("register", "/api/v1/measurements", accepted).statusCode()).isLessThan(500);
  }

  @Test
  void eachServiceDescribesItsOwnTypesAndHowToSignIn() throws Exception {
    JsonNode register =
        Json.MAPPER
            .readTree(get("register", "/q/openapi", "application/json").body())
            .path("components");
    JsonNode ingest =
        Json.MAPPER
            .readTree(get("ocr-ingest", "/q/openapi", "application/json").body())
            .path("components");

    assertThat(register.at("/schemas/Measure/properties/value/type").toString())
        .isEqualTo("[\"number\",\"null\"]");
    assertThat(ingest.at("/schemas/TaskInput/type").asText()).isEqualTo("object");
    assertThat(register.path("securitySchemes").fieldNames()).toIterable().containsExactly("token");
    assertThat(ingest.path("securitySchemes")).isEqualTo(register.path("securitySchemes"));
  }

  private HttpResponse<String> get(String service, String path, String accepted) throws Exception {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create(services.origin(service) + path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Accept", accepted)
                .build(),
            HttpResponse.BodyHandlers.ofString());
  }
}
