package org.remblai.common.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import org.remblai.common.digest.Sha256;

/**
 * Digests JSON through a binary form, which is several times quicker to write than canonical text.
 * Each value is a tag and then its content; lengths take 4 bytes and whole numbers 8, big-endian.
 */
final class ContentDigest {
  private ByteBuffer bytes = ByteBuffer.allocate(4096);

  private ContentDigest() {}

  static String of(JsonNode data) {
    ContentDigest form = new ContentDigest();
    form.write(data);
    MessageDigest digest = Sha256.start();
    digest.update(form.bytes.flip());
    return HexFormat.of().formatHex(digest.digest());
  }

  private void write(JsonNode node) {
    switch (node.getNodeType()) {
      case OBJECT -> writeObject(node);
      case ARRAY -> {
        tag('[', 4).putInt(node.size());
        for (int i = 0; i < node.size(); i++) {
          write(node.get(i));
        }
      }
      case NUMBER -> writeNumber(node);
      case BOOLEAN -> tag(node.booleanValue() ? 't' : 'f', 0);
      case NULL, MISSING -> tag('n', 0);
      default -> writeText('"', node.asText());
    }
  }

  private void writeObject(JsonNode object) {
    String[] keys = new String[object.size()];
    Iterator<String> names = object.fieldNames();
    Arrays.setAll(keys, i -> names.next());
    Arrays.sort(keys);
    tag('{', 4).putInt(keys.length);
    for (String key : keys) {
      writeText('"', key);
      write(object.get(key));
    }
  }

  private void writeNumber(JsonNode number) {
    if (number.isInt() || (number.canConvertToLong() && number.canConvertToExactIntegral())) {
      tag('i', 8).putLong(number.longValue());
    } else {
      writeText('d', number.decimalValue().stripTrailingZeros().toString());
    }
  }

  private void writeText(char tag, String text) {
    byte[] encoded = text.getBytes(UTF_8);
    tag(tag, 4 + encoded.length).putInt(encoded.length).put(encoded);
  }

  /** Writes a tag, and makes room for the content that follows it. */
  private ByteBuffer tag(char tag, int content) {
    if (bytes.remaining() <= content) {
      bytes = ByteBuffer.allocate(2 * bytes.capacity() + content).put(bytes.flip());
    }
    return bytes.put((byte) tag);
  }
}
