package org.remblai.extractor.weights;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Objects;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;

/** Fetches files from a Hugging Face hub. An interrupted download resumes. */
public final class Hub {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final int ATTEMPTS = 3;

  private final URI address;

  public Hub(URI address) {
    this.address = address;
  }

  /** Pins a file of a repository's main branch to its present revision and digest. */
  public HubFile locate(String repository, String path) {
    HubFile head = new HubFile(repository, "main", path, null);
    try {
      HttpRequest.Builder request =
          request(head).method("HEAD", HttpRequest.BodyPublishers.noBody());
      // The hub states both before it redirects to its storage.
      HttpHeaders headers =
          send(request, HttpClient.Redirect.NEVER, BodyHandlers.discarding()).headers();
      String digest =
          headers
              .firstValue("X-Linked-Etag")
              .or(() -> headers.firstValue("ETag"))
              .orElse("")
              .replace("\"", "");
      if (!digest.matches("[0-9a-f]{64}")) {
        throw new BadInputException(
            "%s/%s: the hub gives no SHA-256 for it; check the name, or download it and give its path"
                .formatted(repository, path));
      }
      return new HubFile(
          repository, headers.firstValue("X-Repo-Commit").orElse("main"), path, digest);
    } catch (IOException e) {
      throw unreachable(head, e);
    }
  }

  /** Makes {@code target} a checked copy of the file, unless it is one already. */
  Path fetch(HubFile file, Path target, String step, Progress progress) throws IOException {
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
    if (file.sha256() != null && !file.sha256().equals(WeightStore.digest(part))) {
      Files.delete(part);
      throw new UnreachableException(
          "%s: the download does not have the SHA-256 %s and was discarded; try again"
              .formatted(location(file), file.sha256()));
    }
    return Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private void resume(HubFile file, Path part, String step, Progress progress) throws IOException {
    long held = Files.size(part);
    HttpRequest.Builder request = request(file);
    if (held > 0) {
      request.header("Range", "bytes=" + held + "-");
    }
    HttpResponse<InputStream> response =
        send(request, HttpClient.Redirect.NORMAL, BodyHandlers.ofInputStream());
    try (InputStream in = response.body()) {
      if (response.statusCode() == 416) {
        return;
      }
      boolean resumed = response.statusCode() == 206;
      long done = resumed ? held : 0;
      long total = done + response.headers().firstValueAsLong("Content-Length").orElse(0);
      try (OutputStream out =
          Files.newOutputStream(
              part, resumed ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING)) {
        byte[] buffer = new byte[1 << 16];
        for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
          out.write(buffer, 0, read);
          done += read;
          progress.report(step, done, total);
        }
      }
    }
  }

  private HttpRequest.Builder request(HubFile file) {
    return HttpRequest.newBuilder(location(file)).timeout(PATIENCE);
  }

  private <T> HttpResponse<T> send(
      HttpRequest.Builder request, HttpClient.Redirect redirect, BodyHandler<T> handler)
      throws IOException {
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(ProxySelector.getDefault())
            .connectTimeout(Duration.ofSeconds(20))
            .followRedirects(redirect)
            .build();
    try {
      HttpResponse<T> response = client.send(request.build(), handler);
      int status = response.statusCode();
      if (status == 401 || status == 403 || status == 404) {
        throw new BadInputException(
            "%s: the hub answered %d; check the name, or download the model and give its path"
                .formatted(response.request().uri(), status));
      }
      if (status >= 400 && status != 416) {
        throw new IOException("status " + status);
      }
      return response;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreachableException("the download was interrupted; run again to resume it", e);
    }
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
            .formatted(location(file), Objects.toString(cause.getMessage(), "no connection")),
        cause);
  }
}
