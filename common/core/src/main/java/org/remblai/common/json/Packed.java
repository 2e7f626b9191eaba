package org.remblai.common.json;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** JSON in zlib's format, which services can pass on and store without reading it. */
public final class Packed {
  private final byte[] bytes;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Packed(byte[] bytes) {
    this.bytes = bytes;
  }

  public static Packed of(byte[] json) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(json.length / 4);
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(packed, deflater, 8192)) {
      out.write(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return new Packed(packed.toByteArray());
  }

  @JsonValue
  public byte[] bytes() {
    return bytes;
  }

  public <T> T unpack(Class<T> type) {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
      return Json.MAPPER.readValue(in, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
