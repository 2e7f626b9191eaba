package org.remblai.aligner.set;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.PageIds;
import org.remblai.common.document.RawDocument;
import org.remblai.common.failure.BadInputException;

/**
 * Brings each page's truth and prediction together while reading both sets once, side by side. A
 * document that comes before its partner waits in a {@link Spool}, so any order will do.
 */
final class Pairing implements AutoCloseable {
  /** A page; at least one side is there. */
  record Page(@Nullable RawDocument truth, @Nullable RawDocument prediction) {
    int characters() {
      return (truth == null ? 0 : truth.json().length())
          + (prediction == null ? 0 : prediction.json().length());
    }
  }

  private final DocumentSet.Cursor truth;
  private final DocumentSet.Cursor prediction;
  private final boolean whateverTheIds;
  private final Spool spool = new Spool();
  private final Map<String, Supplier<RawDocument>> waitingTruth = new LinkedHashMap<>();
  private final Map<String, Supplier<RawDocument>> waitingPredictions = new LinkedHashMap<>();
  private final Deque<Page> ready = new ArrayDeque<>();
  private final List<String> paired = new ArrayList<>();

  /** The truth's id for each prediction that spells it otherwise; known once both sets are read. */
  private @Nullable Map<String, String> respelled;

  Pairing(DocumentSet truthSet, DocumentSet predictionSet) {
    whateverTheIds = truthSet.single() && predictionSet.single();
    truth = truthSet.cursor();
    try {
      prediction = predictionSet.cursor();
    } catch (BadInputException e) {
      truth.close();
      throw e;
    }
  }

  /** The next page; null after the last. */
  @Nullable Page next() {
    while (ready.isEmpty()) {
      RawDocument ours = truth.next();
      RawDocument theirs = prediction.next();
      if (ours == null && theirs == null) {
        return leftOver();
      }
      if (ours != null && theirs != null && (whateverTheIds || ours.id().equals(theirs.id()))) {
        paired.add(ours.id());
        return new Page(ours, theirs);
      }
      meet(ours, waitingPredictions, waitingTruth, partner -> new Page(ours, partner));
      meet(theirs, waitingTruth, waitingPredictions, partner -> new Page(partner, theirs));
    }
    return ready.remove();
  }

  private void meet(
      @Nullable RawDocument document,
      Map<String, Supplier<RawDocument>> partners,
      Map<String, Supplier<RawDocument>> waiting,
      Function<RawDocument, Page> page) {
    if (document == null) {
      return;
    }
    Supplier<RawDocument> partner = partners.remove(document.id());
    if (partner != null) {
      paired.add(document.id());
      ready.add(page.apply(partner.get()));
    } else {
      Supplier<byte[]> json = spool.keep(document.json().getBytes(UTF_8));
      RawDocument label = document.withJson("");
      waiting.put(document.id(), () -> label.withJson(new String(json.get(), UTF_8)));
    }
  }

  Map<String, String> respelled() {
    if (respelled == null) {
      respelled =
          waitingTruth.isEmpty() || waitingPredictions.isEmpty()
              ? Map.of()
              : PageIds.pair(ids(waitingPredictions), ids(waitingTruth));
    }
    return respelled;
  }

  private Set<String> ids(Map<String, Supplier<RawDocument>> waiting) {
    Set<String> ids = new HashSet<>(paired);
    ids.addAll(waiting.keySet());
    return ids;
  }

  private @Nullable Page leftOver() {
    Map<String, String> trueIds = respelled();
    if (waitingPredictions.isEmpty()) {
      return waitingTruth.isEmpty() ? null : new Page(takeFirst(waitingTruth), null);
    }
    RawDocument predicted = takeFirst(waitingPredictions);
    String id = trueIds.get(predicted.id());
    return id == null
        ? new Page(null, predicted)
        : new Page(requireNonNull(waitingTruth.remove(id)).get(), predicted.withId(id));
  }

  private static RawDocument takeFirst(Map<String, Supplier<RawDocument>> waiting) {
    Iterator<Supplier<RawDocument>> documents = waiting.values().iterator();
    RawDocument first = documents.next().get();
    documents.remove();
    return first;
  }

  @Override
  public void close() {
    try (truth;
        prediction) {
      spool.close();
    }
  }
}
