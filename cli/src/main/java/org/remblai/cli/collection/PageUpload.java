package org.remblai.cli.collection;

import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.server.Api;
import org.remblai.cli.terminal.Words;
import org.remblai.common.json.Json;
import org.remblai.ingest.protocol.Receipt;
import org.remblai.ingest.protocol.Refusal;
import org.remblai.ingest.protocol.UploadedPage;
import org.remblai.ingest.source.Reading;

/** Sends readings to a collection in batches, and tells the user of refusals and notes. */
public final class PageUpload implements Consumer<Reading> {
  private static final int BATCH_BYTES = 4 << 20;

  private final Api api;
  private final String collection;
  private final PrintWriter err;
  private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
  private Receipt receipt = Receipt.EMPTY;
  private @Nullable String lastPage;

  public PageUpload(Api api, String collection, PrintWriter err) {
    this.api = api;
    this.collection = collection;
    this.err = err;
  }

  /** What a collection or an import is called by default: its folder's name, or its file's stem. */
  public static String nameOf(Path path) {
    Path whole = path.toAbsolutePath().normalize();
    String name = String.valueOf(whole.getFileName());
    return Files.isDirectory(whole) ? name : name.replaceFirst("(?<=.)\\.[^.]*$", "");
  }

  @Override
  public void accept(Reading reading) {
    if (reading instanceof Reading.Read read) {
      lastPage = read.page().id();
      add(new UploadedPage(read.page(), null));
    } else if (reading instanceof Reading.Refused refused) {
      add(new UploadedPage(null, new Refusal(refused.id(), refused.message())));
    } else if (reading instanceof Reading.Note note) {
      err.println(Words.printable(note.message()));
    }
  }

  /** Sends what is left. If that fails, it can be called again. */
  public Receipt finish() {
    if (batch.size() > 0) {
      Receipt sent =
          api.postLines(
              Api.route("collections/%s/pages", collection),
              BodyPublishers.ofByteArray(batch.toByteArray()),
              Receipt.class);
      batch.reset();
      sent.refused()
          .forEach(refusal -> err.println("Refused: " + Words.printable(refusal.message())));
      sent.notes().forEach(note -> err.println(Words.printable(note)));
      receipt = receipt.plus(sent);
    }
    return receipt;
  }

  /** The id of the page, if there was just one. */
  public @Nullable String onlyPage() {
    return receipt.taken() == 1 ? lastPage : null;
  }

  public String summary() {
    return "Collection %s: %d new, %d changed, %d unchanged, %d refused"
        .formatted(
            Words.printable(collection),
            receipt.added(),
            receipt.changed(),
            receipt.unchanged(),
            receipt.refused().size());
  }

  private void add(UploadedPage line) {
    batch.writeBytes(Json.bytes(line));
    batch.write('\n');
    if (batch.size() >= BATCH_BYTES) {
      finish();
    }
  }
}
