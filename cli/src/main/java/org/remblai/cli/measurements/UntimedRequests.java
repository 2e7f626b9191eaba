package org.remblai.cli.measurements;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.remblai.cli.server.Api;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;

/** Requests that take time in proportion to what is stored, and so have no time limit. */
final class UntimedRequests {
  private UntimedRequests() {}

  static <T> T get(Api api, String route, Class<T> type) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try {
      api.download(route, body);
      return Json.MAPPER.readValue(body.toByteArray(), type);
    } catch (IOException e) {
      throw new UnreachableException(
          api.origin() + " gave no whole answer; check the address, and try again", e);
    }
  }
}
