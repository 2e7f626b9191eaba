package org.remblai.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import org.remblai.common.json.Json;

/** One run of the command line inside the test's JVM. */
public record Invocation(int exit, String out, String err) {
  public static Invocation of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
    int exit = Remblai.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Invocation(exit, out.toString(), err.toString());
  }

  public JsonNode json() {
    return Json.read(out.getBytes(UTF_8), JsonNode.class);
  }
}
