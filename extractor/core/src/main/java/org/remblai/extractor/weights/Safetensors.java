package org.remblai.extractor.weights;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Optional;
import org.remblai.common.json.Json;

/** Reads the BF16 tensors of a safetensors file, row by row. */
final class Safetensors implements Closeable {
  /** A vector has one row. */
  record Tensor(boolean matrix, int rows, int columns, long offset) {}

  private final RandomAccessFile file;
  private final JsonNode header;
  private final long data;

  Safetensors(Path path) throws IOException {
    file = new RandomAccessFile(path.toFile(), "r");
    byte[] json = new byte[Math.toIntExact(Long.reverseBytes(file.readLong()))];
    file.readFully(json);
    header = Json.MAPPER.readTree(json);
    data = file.getFilePointer();
  }

  Optional<Tensor> tensor(String name) {
    JsonNode entry = header.path(name);
    if (!entry.path("dtype").asText().equals("BF16")) {
      return Optional.empty();
    }
    JsonNode shape = entry.path("shape");
    boolean matrix = shape.size() == 2;
    return Optional.of(
        new Tensor(
            matrix,
            matrix ? shape.get(0).asInt() : 1,
            shape.get(shape.size() - 1).asInt(),
            data + entry.at("/data_offsets/0").asLong()));
  }

  float[] row(Tensor tensor, int row) throws IOException {
    byte[] bytes = new byte[2 * tensor.columns()];
    file.seek(tensor.offset() + (long) row * bytes.length);
    file.readFully(bytes);
    short[] halves = new short[tensor.columns()];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer().get(halves);
    float[] values = new float[halves.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = Float.intBitsToFloat(halves[i] << 16);
    }
    return values;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
