package org.remblai.extractor.tagger.labelling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.remblai.common.passage.Range;

/**
 * Gives each record that can be found a stretch of the page. Neither the records nor their fields
 * need be in the order of the page: the records that fit best take their stretch first.
 */
final class RecordSearch {
  /** A record, by its number in the truth, and where its values are. */
  record Found(int number, RecordPlaces places) {}

  private RecordSearch() {}

  /** In the page's order. Their stretches stay claimed. */
  static List<Found> find(Search search, List<List<SearchedValue>> records) {
    if (records.isEmpty()) {
      return List.of();
    }
    Anchors anchors = new Anchors(search);
    PriorityQueue<Found> bids =
        new PriorityQueue<>(
            Comparator.comparingDouble((Found bid) -> -bid.places().merit())
                .thenComparingInt(Found::number));
    for (int number = 0; number < records.size(); number++) {
      bid(search, anchors, number, records.get(number)).ifPresent(bids::add);
    }
    List<Found> found = new ArrayList<>();
    while (!bids.isEmpty()) {
      Found best = bids.remove();
      Range hull = best.places().hull();
      if (search.isFree(hull)) {
        search.claimed().set(hull.from(), hull.to());
        found.add(best);
      } else {
        bid(search, anchors, best.number(), records.get(best.number())).ifPresent(bids::add);
      }
    }
    found.sort(Comparator.comparingInt(record -> record.places().hull().from()));
    found.forEach(record -> record.places().complete());
    return found;
  }

  private static Optional<Found> bid(
      Search search, Anchors anchors, int number, List<SearchedValue> record) {
    return anchors.windows(record).stream()
        .map(window -> new RecordPlaces(search, record, window))
        .filter(
            places ->
                !places.isEmpty()
                    && places.hull().from() < search.tokens().own()
                    && search.isFree(places.hull()))
        .max(Comparator.comparingDouble(RecordPlaces::merit))
        .map(places -> new Found(number, places));
  }
}
