package org.remblai.register.measurements;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.Sse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a numbered table as server-sent events. Reading the table, and only as fast as the
 * client takes them, serves any replica's rows and holds no backlog.
 *
 * @param last the highest id so far
 * @param after the next rows after an id, in order, each with its {@code id}
 * @param name that of a row's event
 */
public record NumberedEvents(
    Sse sse,
    LongSupplier last,
    LongFunction<List<? extends JsonNode>> after,
    Function<JsonNode, String> name) {
  private static final Duration PAUSE = Duration.ofMillis(500);

  /** How many pauses pass before a comment keeps an idle stream open through proxies. */
  private static final int QUIET_PAUSES = 30;

  /** The stream after the id that a client last had, or else asked for, or else from now on. */
  public Multi<OutboundSseEvent> stream(@Nullable String resumed, @Nullable String asked) {
    String given = resumed == null || resumed.isBlank() ? asked : resumed;
    AtomicLong sent = new AtomicLong(given == null ? last.getAsLong() : Measurements.id(given));
    // The id lets a client that is cut off before its first event resume from here.
    OutboundSseEvent opening = sse.newEventBuilder().id(sent.toString()).comment("open").build();
    Multi<OutboundSseEvent> rows =
        Multi.createBy()
            .repeating()
            .uni(() -> look(sent, QUIET_PAUSES))
            .indefinitely()
            .onItem()
            .transformToIterable(events -> events);
    return Multi.createBy().concatenating().streams(Multi.createFrom().item(opening), rows);
  }

  private Uni<List<OutboundSseEvent>> look(AtomicLong sent, int pauses) {
    if (pauses == 0) {
      return Uni.createFrom().item(List.of(sse.newEventBuilder().comment("idle").build()));
    }
    return Uni.createFrom()
        .item(() -> after.apply(sent.get()))
        .runSubscriptionOn(Infrastructure.getDefaultWorkerPool())
        .chain(
            rows -> {
              if (rows.isEmpty()) {
                return Uni.createFrom()
                    .voidItem()
                    .onItem()
                    .delayIt()
                    .by(PAUSE)
                    .chain(() -> look(sent, pauses - 1));
              }
              sent.set(rows.get(rows.size() - 1).path("id").asLong());
              return Uni.createFrom().item(rows.stream().map(this::event).toList());
            });
  }

  private OutboundSseEvent event(JsonNode row) {
    return sse.newEventBuilder()
        .id(row.path("id").asText())
        .name(name.apply(row))
        .data(row.toString())
        .build();
  }
}
