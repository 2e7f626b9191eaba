package org.remblai.extractor.weights;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes a GGUF file (version 3, little-endian) from front to back; see ggml's docs/gguf.md. */
final class GgufWriter implements Closeable {
  static final int BLOCK = 32;
  private static final int BLOCK_BYTES = 2 + BLOCK;
  private static final int ALIGNMENT = 32;
  private static final int UINT32 = 4;
  private static final int INT32 = 5;
  private static final int FLOAT32 = 6;
  private static final int BOOL = 7;
  private static final int STRING = 8;
  private static final int ARRAY = 9;
  private static final int TENSOR_F32 = 0;
  private static final int TENSOR_Q8_0 = 8;

  private final DataOutputStream out;

  GgufWriter(Path file) throws IOException {
    out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 20));
  }

  /** Declares the metadata and the tensors: matrices as Q8_0, and vectors as F32. */
  void header(JsonNode metadata, Map<String, Safetensors.Tensor> tensors) throws IOException {
    out.writeBytes("GGUF");
    int32(3);
    int64(tensors.size());
    int64(metadata.size());
    for (Map.Entry<String, JsonNode> entry : metadata.properties()) {
      string(entry.getKey());
      int32(type(entry.getValue()));
      value(entry.getValue());
    }
    long offset = 0;
    for (Map.Entry<String, Safetensors.Tensor> entry : tensors.entrySet()) {
      Safetensors.Tensor tensor = entry.getValue();
      string(entry.getKey());
      int32(tensor.matrix() ? 2 : 1);
      int64(tensor.columns());
      if (tensor.matrix()) {
        int64(tensor.rows());
      }
      int32(tensor.matrix() ? TENSOR_Q8_0 : TENSOR_F32);
      int64(offset);
      offset += size(tensor) + padding(size(tensor));
    }
    out.write(new byte[padding(out.size())]);
  }

  void row(Safetensors.Tensor tensor, float[] values) throws IOException {
    if (tensor.matrix()) {
      out.write(quantised(values));
      return;
    }
    for (float value : values) {
      int32(Float.floatToIntBits(value));
    }
  }

  void end(Safetensors.Tensor tensor) throws IOException {
    out.write(new byte[padding(size(tensor))]);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /** Blocks of 32 values: a half-precision scale of max|x| / 127, then 32 signed bytes. */
  static byte[] quantised(float[] values) {
    byte[] bytes = new byte[values.length / BLOCK * BLOCK_BYTES];
    for (int from = 0, to = 0; from < values.length; from += BLOCK) {
      int largest = 0;
      for (int i = from; i < from + BLOCK; i++) {
        largest = Math.max(largest, Float.floatToRawIntBits(values[i]) & Integer.MAX_VALUE);
      }
      float scale = Float.intBitsToFloat(largest) / 127;
      float inverse = scale == 0 ? 0 : 1 / scale;
      int half = half(scale);
      bytes[to++] = (byte) half;
      bytes[to++] = (byte) (half >> 8);
      for (int i = from; i < from + BLOCK; i++) {
        bytes[to++] = (byte) Math.round(values[i] * inverse);
      }
    }
    return bytes;
  }

  /** The nearest half-precision number to one that is neither negative nor too large. */
  private static int half(float value) {
    int exponent = Math.max(Math.getExponent(value), -14);
    return ((exponent + 14) << 10) + (int) Math.rint(Math.scalb(value, 10 - exponent));
  }

  private static long size(Safetensors.Tensor tensor) {
    return tensor.matrix()
        ? (long) tensor.rows() * (tensor.columns() / BLOCK) * BLOCK_BYTES
        : 4L * tensor.columns();
  }

  private static int padding(long size) {
    return Math.floorMod(-size, ALIGNMENT);
  }

  private static int type(JsonNode value) {
    return switch (value.getNodeType()) {
      case ARRAY -> ARRAY;
      case BOOLEAN -> BOOL;
      case NUMBER -> value.isIntegralNumber() ? UINT32 : FLOAT32;
      default -> STRING;
    };
  }

  private void value(JsonNode value) throws IOException {
    switch (type(value)) {
      case ARRAY -> {
        int32(value.path(0).isInt() ? INT32 : STRING);
        int64(value.size());
        for (JsonNode item : value) {
          value(item);
        }
      }
      case BOOL -> out.writeBoolean(value.asBoolean());
      case UINT32 -> int32(value.asInt());
      case FLOAT32 -> int32(Float.floatToIntBits(value.floatValue()));
      default -> string(value.asText());
    }
  }

  private void string(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    int64(bytes.length);
    out.write(bytes);
  }

  private void int32(int value) throws IOException {
    out.writeInt(Integer.reverseBytes(value));
  }

  private void int64(long value) throws IOException {
    out.writeLong(Long.reverseBytes(value));
  }
}
