package org.remblai.ingest.source;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.format.Content;
import org.remblai.ingest.format.OcrLimits;

/** Fetches a catalogue's files politely: one at a time, with a pause, and waiting when asked to. */
final class Downloads {
  private static final Duration PAUSE = Duration.ofMillis(500);
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final long LONGEST_WAIT_SECONDS = 120;
  private static final int MOST_REQUESTS = 6;

  /** Why each of these hosts is not asked again. */
  private final Map<String, String> givenUp = new HashMap<>();

  private long nextRequest = System.nanoTime();

  /** A temporary copy of what an address gives; a failure is a {@link BadInputException}. */
  Content.OnDisk fetch(String address) {
    String host = "";
    try {
      URL url = new URI(address.strip().replace(" ", "%20")).toURL();
      for (int requests = 1; ; requests++) {
        host = url.getAuthority();
        if (givenUp.containsKey(host)) {
          throw refusal(address, givenUp.get(host));
        }
        HttpURLConnection connection = request(url);
        try {
          int status = connection.getResponseCode();
          if (status == HttpURLConnection.HTTP_OK) {
            return save(address, connection);
          }
          String location = connection.getHeaderField("Location");
          boolean busy = status == 429 || status == HttpURLConnection.HTTP_UNAVAILABLE;
          long wait = retryAfter(connection, requests);
          if (busy && (requests == MOST_REQUESTS || wait > LONGEST_WAIT_SECONDS)) {
            throw new IOException("the server stays busy, with status " + status);
          } else if (busy) {
            nextRequest = System.nanoTime() + TimeUnit.SECONDS.toNanos(Math.max(1, wait));
          } else if (status / 100 == 3 && location != null && requests < MOST_REQUESTS) {
            url = url.toURI().resolve(location).toURL();
          } else {
            throw refusal(address, "the server answered " + status);
          }
        } finally {
          connection.disconnect();
        }
      }
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw refusal(address, "it is no web address");
    } catch (IOException e) {
      String cause = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
      givenUp.put(host, String.valueOf(cause));
      throw refusal(address, cause);
    }
  }

  private HttpURLConnection request(URL url) throws IOException {
    if (!Links.isWeb(url.toString())) {
      throw new IllegalArgumentException(url.toString());
    }
    try {
      TimeUnit.NANOSECONDS.sleep(nextRequest - System.nanoTime());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
    nextRequest = System.nanoTime() + PAUSE.toNanos();
    HttpURLConnection connection = (HttpURLConnection) url.openConnection();
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout((int) TIMEOUT.toMillis());
    connection.setReadTimeout((int) TIMEOUT.toMillis());
    connection.setRequestProperty("User-Agent", "Remblai");
    connection.setRequestProperty("Accept", "*/*");
    return connection;
  }

  /** Retry-After is seconds or a date. Without it, the wait doubles. */
  private static long retryAfter(HttpURLConnection connection, int requests) {
    long date = connection.getHeaderFieldDate("Retry-After", 0);
    return connection.getHeaderFieldLong(
        "Retry-After",
        date > 0 ? (date - System.currentTimeMillis()) / 1000 : 1L << (requests - 1));
  }

  private static Content.OnDisk save(String address, HttpURLConnection connection)
      throws IOException {
    String complaint =
        "%s: it is over the limit of %s MB; download it into the manifest's folder"
            .formatted(address, OcrLimits.DOWNLOAD_BYTES / OcrLimits.MEGABYTE);
    long promised = connection.getContentLengthLong();
    if (promised > OcrLimits.DOWNLOAD_BYTES) {
      throw new BadInputException(complaint);
    }
    InputStream body =
        Content.bounded(connection.getInputStream(), OcrLimits.DOWNLOAD_BYTES, complaint);
    Content.OnDisk copy = new Content(address, () -> body, null, null).onDisk();
    if (Files.size(copy.path()) < promised) {
      copy.close();
      throw refusal(address, "the download was cut short");
    }
    return copy;
  }

  private static BadInputException refusal(String address, @Nullable String cause) {
    return new BadInputException(
        "%s: it could not be fetched (%s); try again, or download it into the manifest's folder"
            .formatted(address, cause));
  }
}
