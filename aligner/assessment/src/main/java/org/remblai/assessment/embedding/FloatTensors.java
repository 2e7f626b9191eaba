package org.remblai.assessment.embedding;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.remblai.common.json.Json;

/** The F32 tensors of a safetensors file. It is mapped, so only what is read takes memory. */
final class FloatTensors {
  private final JsonNode header;
  private final ByteBuffer data;

  FloatTensors(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      ByteBuffer file =
          channel
              .map(FileChannel.MapMode.READ_ONLY, 0, channel.size())
              .order(ByteOrder.LITTLE_ENDIAN);
      byte[] json = new byte[Math.toIntExact(file.getLong())];
      data = file.get(json).slice();
      header = Json.MAPPER.readTree(json);
    }
  }

  FloatBuffer get(String name) {
    JsonNode offsets = header.required(name).path("data_offsets");
    int from = offsets.get(0).asInt();
    return data.slice(from, offsets.get(1).asInt() - from)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asFloatBuffer();
  }

  float[] array(String name) {
    FloatBuffer tensor = get(name);
    float[] values = new float[tensor.remaining()];
    tensor.get(values);
    return values;
  }
}
