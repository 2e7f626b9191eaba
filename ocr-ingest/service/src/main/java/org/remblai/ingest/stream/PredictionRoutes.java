package org.remblai.ingest.stream;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.IndependentLines;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.protocol.PredictionReceipt;
import org.remblai.ingest.protocol.Receipt;
import org.remblai.ingest.store.UploadFile;
import org.remblai.service.event.Event;
import org.remblai.service.http.BodyLimit;

@Path("/api/v1/collections/{collection}")
@Tag(name = "Runs")
public class PredictionRoutes {
  /** A line holds a prediction, what stands beside it, and a page's text. */
  private static final int LONGEST_LINE = 3 * Event.PART_LIMIT;

  private final Streams streams;

  PredictionRoutes(Streams streams) {
    this.streams = streams;
  }

  @POST
  @Path("predictions")
  @BodyLimit.TakesFiles
  @Operation(
      summary = "Add predictions to a system's open run, as JSON Lines",
      description = "A line that cannot be read is refused with its number, and the rest go in.")
  public PredictionReceipt append(
      @RestPath String collection, @RestQuery @Nullable String system, InputStream body) {
    if (system == null) {
      throw new BadInputException("the predictions have no system; name it with ?system=NAME");
    }
    // An empty batch refuses a wrong name before any line is blamed for it.
    PredictionReceipt[] receipt = {streams.append(collection, system, List.of())};
    LineBatches batches =
        new LineBatches(
            batch -> receipt[0] = receipt[0].plus(streams.append(collection, system, batch)));
    return UploadFile.read(
        body,
        file -> {
          IndependentLines.read(
              file,
              LONGEST_LINE,
              batches::add,
              (line, message) -> receipt[0] = receipt[0].refusing(line, message));
          batches.flush();
          return receipt[0];
        });
  }

  @POST
  @Path("named-pages")
  @Operation(
      summary = "Make a page for each document of these JSON Lines that has none",
      description = "It is for predictions that have no OCR. The page has the line's text, if any.")
  public Receipt name(@RestPath String collection, InputStream body) {
    LongAdder added = new LongAdder();
    LongAdder all = new LongAdder();
    LineBatches batches =
        new LineBatches(
            batch -> {
              added.add(streams.name(collection, batch));
              all.add(batch.size());
            });
    return UploadFile.read(
        body,
        file -> {
          DocumentSet.open(file).forEach(batches::add);
          batches.flush();
          return new Receipt(added.sum(), 0, all.sum() - added.sum(), List.of(), List.of());
        });
  }
}
