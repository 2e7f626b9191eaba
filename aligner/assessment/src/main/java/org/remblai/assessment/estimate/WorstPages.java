package org.remblai.assessment.estimate;

import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.remblai.common.signal.PageSignals;

/**
 * Keeps the few pages of which a model expects least, among those that it has a reason to doubt.
 */
public final class WorstPages {
  private record Doubted(double score, ExpectedPage page) {}

  private final QualityModel model;
  private final int most;
  private final TreeSet<Doubted> worst =
      new TreeSet<>(
          Comparator.comparingDouble(Doubted::score).thenComparing(one -> one.page().id()));

  public WorstPages(QualityModel model, int most) {
    this.model = model;
    this.most = most;
  }

  /** Takes a page; null signals stand for one that failed. */
  public void offer(String id, @Nullable PageSignals signals) {
    double score = model.score(signals);
    if (worst.size() == most && score > worst.last().score()) {
      return;
    }
    ExpectedPage page = model.expect(id, signals);
    if (page.reason() != null && worst.add(new Doubted(score, page)) && worst.size() > most) {
      worst.pollLast();
    }
  }

  /** The worst first. */
  public List<ExpectedPage> pages() {
    return worst.stream().map(Doubted::page).toList();
  }
}
