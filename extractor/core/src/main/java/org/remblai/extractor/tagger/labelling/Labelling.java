package org.remblai.extractor.tagger.labelling;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import org.remblai.common.passage.Range;
import org.remblai.extractor.tagger.Tag;
import org.remblai.extractor.tagger.TaggedFields;
import org.remblai.extractor.tagger.Tokens;

/**
 * The tags of a page's tokens, made by aligning its truth with its OCR. Neither the records nor
 * their fields need be in the order of the page: the records that fit best take their ground first.
 */
public final class Labelling {
  /** A value is found faithfully when it takes at most this many edits for each letter. */
  private static final double FAITHFUL = 0.15;

  private record Bid(int order, List<SearchedValue> record, RecordPlaces placing) {}

  private final TaggedFields slots;
  private final Search search;
  private final List<TrueValue> wanted = new ArrayList<>();
  private final Map<TrueValue, Match> placed = new HashMap<>();
  private final Tag[] tags;
  private int records;

  public Labelling(TaggedFields slots, Tokens tokens, JsonNode truth) {
    this.slots = slots;
    search = new Search(tokens);
    tags = new Tag[tokens.size()];
    Arrays.fill(tags, Tag.NONE);
    List<List<TrueValue>> listed = TrueValue.records(slots, truth);
    List<TrueValue> once = TrueValue.once(slots, truth);
    wanted.addAll(once);
    listed.forEach(wanted::addAll);
    for (RecordPlaces placing : grounds(listed)) {
      placing.complete();
      placed.putAll(placing.placed());
      int start = placing.hull().from();
      placing
          .placed()
          .forEach((value, match) -> tag(value.slot(), match, match.first().from() == start));
      records++;
    }
    placeOnce(once);
    records += !slots.forms().listed() && !placed.isEmpty() ? 1 : 0;
    wanted.removeIf(value -> value.repeats() && !placed.containsKey(value));
    for (int token = 1; token < tags.length; token++) {
      int before = tags[token - 1].slot();
      if (tags[token].equals(Tag.NONE) && before >= 0 && slots.listed(before)) {
        tags[token] = new Tag(Tag.Role.AFTER, before);
      }
    }
  }

  public Tokens tokens() {
    return search.tokens();
  }

  /** The tags of the page's own tokens, and of those overleaf that its last record reaches. */
  public List<Tag> tags() {
    return List.of(tags).subList(0, Math.max(tokens().own(), search.claimed().length()));
  }

  /** How many records were found. */
  public int records() {
    return records;
  }

  /** The values that should be printed: not those that the task's rules give. */
  public List<TrueValue> wanted() {
    return wanted;
  }

  public boolean isPlaced(TrueValue value) {
    return placed.containsKey(value);
  }

  /** The share of the truth's characters whose values are printed almost as it spells them. */
  public double resemblance() {
    double all = 0;
    double faithful = 0;
    for (TrueValue value : wanted) {
      Match match = placed.get(value);
      int length = value.text().length();
      all += length;
      faithful += match != null && match.cost() <= FAITHFUL * length ? length : 0;
    }
    return all == 0 ? 1 : faithful / all;
  }

  /** Gives each record that can be found a stretch of its own; these come in the page's order. */
  private List<RecordPlaces> grounds(List<List<TrueValue>> listed) {
    Anchors anchors = new Anchors(search);
    PriorityQueue<Bid> bids =
        new PriorityQueue<>(
            Comparator.comparingDouble((Bid bid) -> -bid.placing().merit())
                .thenComparingInt(Bid::order));
    for (int order = 0; order < listed.size(); order++) {
      bid(order, listed.get(order).stream().map(this::target).toList(), anchors)
          .ifPresent(bids::add);
    }
    List<RecordPlaces> grounds = new ArrayList<>();
    while (!bids.isEmpty()) {
      Bid best = bids.remove();
      Range hull = best.placing().hull();
      if (search.claimed().get(hull.from(), hull.to()).isEmpty()) {
        search.claimed().set(hull.from(), hull.to());
        grounds.add(best.placing());
      } else {
        bid(best.order(), best.record(), anchors).ifPresent(bids::add);
      }
    }
    grounds.sort(Comparator.comparingInt(placing -> placing.hull().from()));
    return grounds;
  }

  private Optional<Bid> bid(int order, List<SearchedValue> record, Anchors anchors) {
    return anchors.windows(record).stream()
        .map(window -> new RecordPlaces(search, record, window))
        .filter(placing -> !placing.isEmpty() && placing.hull().from() < tokens().own())
        .filter(
            placing -> search.claimed().get(placing.hull().from(), placing.hull().to()).isEmpty())
        .max(Comparator.comparingDouble(RecordPlaces::merit))
        .map(placing -> new Bid(order, record, placing));
  }

  /**
   * The truth does not say which copy of a value was read, so a single value takes them all. A
   * repeated one takes the first after the value before it, and goes first.
   */
  private void placeOnce(List<TrueValue> values) {
    int reached = 0;
    List<TrueValue> ordered = new ArrayList<>(values);
    ordered.sort(
        Comparator.comparingInt(
            value ->
                slots.field(value.slot()).repeated() ? Integer.MIN_VALUE : -value.text().length()));
    for (TrueValue value : ordered) {
      SearchedValue target = target(value);
      List<Match> matches =
          new ArrayList<>(
              target.matches(
                  search, new Range(0, tokens().own()), Math.max(0, 0.3 * (target.length() - 5))));
      double least = matches.stream().mapToDouble(Match::cost).min().orElse(0);
      matches.removeIf(match -> match.cost() > least);
      if (slots.field(value.slot()).repeated() && !matches.isEmpty()) {
        int after = reached;
        matches =
            List.of(
                matches.stream()
                    .filter(match -> match.hull().from() >= after)
                    .findFirst()
                    .orElse(matches.get(0)));
        reached = matches.get(0).first().to();
      }
      for (Match match : matches) {
        if (match.runs().stream()
            .allMatch(run -> search.claimed().get(run.from(), run.to()).isEmpty())) {
          match.runs().forEach(run -> search.claimed().set(run.from(), run.to()));
          placed.putIfAbsent(value, match);
          tag(value.slot(), match, false);
        }
      }
    }
  }

  private SearchedValue target(TrueValue value) {
    return new SearchedValue(value, slots.field(value.slot()));
  }

  private void tag(int slot, Match match, boolean opens) {
    Tag first = new Tag(opens ? Tag.Role.OPENS : Tag.Role.BEGINS, slot);
    for (Range run : match.runs()) {
      Arrays.fill(tags, run.from(), run.to(), first.inside());
      tags[run.from()] = first;
      first = new Tag(Tag.Role.RESUMES, slot);
    }
  }
}
