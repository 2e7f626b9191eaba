package org.remblai.common.model;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.stream.Stream;
import org.remblai.common.digest.Sha256;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;

/**
 * Fetches files from a Hugging Face hub. An interrupted download resumes. It uses {@link
 * HttpURLConnection}, which alone in the JDK times out on a body that stalls.
 */
public final class Hub {
  private static final int CONNECT_MILLIS = 20_000;
  private static final int READ_MILLIS = 300_000;
  private static final int ATTEMPTS = 3;
  private static final int NOTHING_LEFT = 416;

  private final URI address;

  public Hub(URI address) {
    this.address = address;
  }

  /** Pins a file of a repository's main branch to its present revision and digest. */
  public HubFile locate(String repository, String path) {
    HubFile head = new HubFile(repository, "main", path, null);
    try {
      HttpURLConnection connection = connection(head);
      connection.setRequestMethod("HEAD");
      // The hub states both before it redirects to its storage.
      connection.setInstanceFollowRedirects(false);
      status(connection);
      String digest =
          Stream.of("X-Linked-Etag", "ETag")
              .map(header -> String.valueOf(connection.getHeaderField(header)).replace("\"", ""))
              .filter(tag -> tag.matches("[0-9a-f]{64}"))
              .findFirst()
              .orElseThrow(
                  () ->
                      new BadInputException(
                          location(head)
                              + ": the hub gives no SHA-256 for it; download it and give its path"));
      return new HubFile(
          repository,
          Objects.toString(connection.getHeaderField("X-Repo-Commit"), "main"),
          path,
          digest);
    } catch (IOException e) {
      throw unreachable(head, e);
    }
  }

  /** Makes {@code target} a checked copy of the file, unless it is one already. */
  public Path fetch(HubFile file, Path target, String step, DownloadProgress progress)
      throws IOException {
    if (Files.exists(target)) {
      return target;
    }
    Path part = target.resolveSibling(target.getFileName() + ".part");
    Files.write(part, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    for (int attempt = 1; ; attempt++) {
      try {
        resume(file, part, step, progress);
        break;
      } catch (IOException e) {
        if (attempt == ATTEMPTS) {
          throw unreachable(file, e);
        }
      }
    }
    if (file.sha256() != null && !file.sha256().equals(Sha256.ofFile(part))) {
      Files.delete(part);
      throw new UnreachableException(
          "%s: the download does not have the SHA-256 %s and was discarded; try again"
              .formatted(location(file), file.sha256()));
    }
    return Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private void resume(HubFile file, Path part, String step, DownloadProgress progress)
      throws IOException {
    long held = Files.size(part);
    HttpURLConnection connection = connection(file);
    if (held > 0) {
      connection.setRequestProperty("Range", "bytes=" + held + "-");
    }
    int status = status(connection);
    if (status == NOTHING_LEFT) {
      return;
    }
    boolean resumed = status == HttpURLConnection.HTTP_PARTIAL;
    long done = resumed ? held : 0;
    long total = done + Math.max(0, connection.getContentLengthLong());
    try (InputStream in = connection.getInputStream();
        OutputStream out =
            Files.newOutputStream(
                part, resumed ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING)) {
      byte[] buffer = new byte[1 << 16];
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        out.write(buffer, 0, read);
        done += read;
        progress.report(step, done, total);
      }
    }
    if (done < total) {
      throw new IOException("the connection broke off");
    }
  }

  private HttpURLConnection connection(HubFile file) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) location(file).toURL().openConnection();
    connection.setConnectTimeout(CONNECT_MILLIS);
    connection.setReadTimeout(READ_MILLIS);
    connection.setRequestProperty("Accept", "*/*");
    return connection;
  }

  private static int status(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    if (status == 401 || status == 403 || status == 404) {
      throw new BadInputException(
          "%s: the hub answered %d; check the name, or download the model and give its path"
              .formatted(connection.getURL(), status));
    }
    if (status >= 400 && status != NOTHING_LEFT) {
      throw new IOException("status " + status);
    }
    return status;
  }

  private URI location(HubFile file) {
    String path = "/%s/resolve/%s/%s".formatted(file.repository(), file.revision(), file.path());
    try {
      return URI.create(
          address.toString().replaceFirst("/$", "")
              + new URI(null, null, path, null).toASCIIString());
    } catch (URISyntaxException e) {
      throw new BadInputException(path + ": not a name on a hub; check its spelling", e);
    }
  }

  private UnreachableException unreachable(HubFile file, IOException cause) {
    return new UnreachableException(
        "%s could not be fetched (%s); check the network and the disk, and run again to resume"
            .formatted(location(file), cause.getMessage()),
        cause);
  }
}
