package org.remblai.ingest.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;

/** An upload on disk, in a folder of its own that goes when it is closed. */
public final class UploadFile implements AutoCloseable {
  private final Path folder;
  private final Path file;

  private UploadFile(Path folder) {
    this.folder = folder;
    this.file = folder.resolve("upload.jsonl");
  }

  /** Gives the body to {@code reader} as a file. No message shows that file's path. */
  public static <T> T read(InputStream body, Function<Path, T> reader) {
    try (UploadFile spool = new UploadFile(Files.createTempDirectory("remblai-upload"))) {
      Files.copy(body, spool.file);
      try {
        return reader.apply(spool.file);
      } catch (BadInputException e) {
        throw new BadInputException(e.getMessage().replace(spool.file.toString(), "the upload"), e);
      }
    } catch (IOException e) {
      throw new UnreachableException(
          "the upload could not be saved (" + e.getMessage() + "); check the disk", e);
    }
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(folder);
  }
}
