package org.remblai.extractor.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;

/**
 * The JSON Lines that an extraction writes, and resumes from.
 *
 * <p>What the file held is first moved to {@code FILE.previous}. A line there that the same method
 * and model made from the same page is copied back, and not computed again. That file is deleted at
 * the end only if all its lines were, so that a mistyped task or model loses no work.
 */
public final class ResultFile implements AutoCloseable {
  private static final String KEY = "key";

  private record Extent(long offset, int length) {}

  private final Path file;
  private final Path previous;
  private final Map<String, Extent> earlier = new HashMap<>();
  private final RandomAccessFile archive;
  private final OutputStream out;

  public ResultFile(Path file) {
    this.file = file;
    this.previous = file.resolveSibling(file.getFileName() + ".previous");
    try {
      Map<String, Extent> held = index(file);
      earlier.putAll(index(previous));
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      archive = new RandomAccessFile(previous.toFile(), "rw");
      archive.setLength(
          earlier.values().stream().mapToLong(e -> e.offset() + e.length()).max().orElse(0));
      held.keySet().removeAll(earlier.keySet());
      archive(held);
      out = Files.newOutputStream(file);
    } catch (IOException e) {
      throw BadInputException.of(file, e);
    }
  }

  /** Refuses a file that holds anything but the lines of an extraction. */
  public static void check(Path file) throws IOException {
    index(file);
  }

  /** The line that an earlier run wrote under this key. */
  Optional<JsonNode> take(String key) {
    try {
      Extent extent = earlier.remove(key);
      return extent == null
          ? Optional.empty()
          : Optional.of(Json.MAPPER.readTree(read(archive, extent)));
    } catch (IOException e) {
      throw BadInputException.of(previous, e);
    }
  }

  void write(byte[] json) {
    byte[] bytes = Arrays.copyOf(json, json.length + 1);
    bytes[json.length] = '\n';
    try {
      out.write(bytes);
    } catch (IOException e) {
      throw BadInputException.of(file, e);
    }
  }

  /** Ends a run that wrote every page. Gives the file of earlier results, if any are left in it. */
  public Optional<Path> finish() {
    close();
    try {
      if (earlier.isEmpty()) {
        Files.deleteIfExists(previous);
      }
      return earlier.isEmpty() ? Optional.empty() : Optional.of(previous);
    } catch (IOException e) {
      throw BadInputException.of(previous, e);
    }
  }

  @Override
  public void close() {
    try {
      out.close();
      archive.close();
      if (previous.toFile().length() == 0) {
        Files.deleteIfExists(previous);
      }
    } catch (IOException e) {
      throw BadInputException.of(file, e);
    }
  }

  private void archive(Map<String, Extent> lines) throws IOException {
    if (lines.isEmpty()) {
      return;
    }
    archive.seek(archive.length());
    try (RandomAccessFile source = new RandomAccessFile(file.toFile(), "r")) {
      for (Map.Entry<String, Extent> line : lines.entrySet()) {
        earlier.put(line.getKey(), new Extent(archive.getFilePointer(), line.getValue().length()));
        archive.write(read(source, line.getValue()));
      }
    }
    archive.getFD().sync();
  }

  private static byte[] read(RandomAccessFile source, Extent extent) throws IOException {
    byte[] line = new byte[extent.length()];
    source.seek(extent.offset());
    source.readFully(line);
    return line;
  }

  /** Where each line is. A last line that an interruption tore is left out. */
  private static Map<String, Extent> index(Path file) throws IOException {
    Map<String, Extent> lines = new LinkedHashMap<>();
    if (!Files.exists(file)) {
      return lines;
    }
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          file + ": not a plain file; give --out a name such as result.jsonl");
    }
    try (InputStream in = Files.newInputStream(file)) {
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      long offset = 0;
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        int from = 0;
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n') {
            line.write(buffer, from, i + 1 - from);
            if (!line.toString(UTF_8).isBlank()) {
              lines.put(
                  key(line.toByteArray()).orElseThrow(() -> foreign(file)),
                  new Extent(offset, line.size()));
            }
            offset += line.size();
            line.reset();
            from = i + 1;
          }
        }
        line.write(buffer, from, count - from);
      }
      String torn = line.toString(UTF_8);
      if (!torn.isBlank() && !torn.startsWith("{\"key\":") && !"{\"key\":".startsWith(torn)) {
        throw foreign(file);
      }
    }
    return lines;
  }

  private static Optional<String> key(byte[] line) {
    try {
      return Optional.ofNullable(Json.MAPPER.readTree(line).path(KEY).textValue());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static BadInputException foreign(Path file) {
    return new BadInputException(
        file
            + ": it holds what `remblai extract` did not write; give --out another name, or delete it");
  }
}
