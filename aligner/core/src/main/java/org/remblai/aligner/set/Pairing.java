package org.remblai.aligner.set;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.DocumentSet;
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
      ready.add(page.apply(partner.get()));
    } else {
      Supplier<byte[]> json = spool.keep(document.json().getBytes(UTF_8));
      RawDocument label = document.withJson("");
      waiting.put(document.id(), () -> label.withJson(new String(json.get(), UTF_8)));
    }
  }

  private @Nullable Page leftOver() {
    if (!waitingTruth.isEmpty()) {
      return new Page(takeFirst(waitingTruth), null);
    }
    return waitingPredictions.isEmpty() ? null : new Page(null, takeFirst(waitingPredictions));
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
