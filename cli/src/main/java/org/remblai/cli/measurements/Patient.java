package org.remblai.cli.measurements;

/** Requests that take time in proportion to what is stored, and so have no time limit. */
final class Patient {
  private Patient() {}

  static <T> T get(Api api, String route, Class<T> type) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try {
      api.download(route, body);
      return Json.MAPPER.readValue(body.toByteArray(), type);
    } catch (IOException e) {
      throw new UnreachableException(api.origin() + " gave no whole answer; check the address, and try again", e);
    }
  }
}
