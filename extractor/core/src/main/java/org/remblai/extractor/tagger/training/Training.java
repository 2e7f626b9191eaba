package org.remblai.extractor.tagger.training;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.passage.Spread;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.tagger.Features;
import org.remblai.extractor.tagger.Tag;
import org.remblai.extractor.tagger.TaggedFields;
import org.remblai.extractor.tagger.Tagger;
import org.remblai.extractor.tagger.crf.Corpus;
import org.remblai.extractor.tagger.crf.CrfWeights;
import org.remblai.extractor.tagger.crf.Fitting;
import org.remblai.extractor.tagger.labelling.Labelling;
import org.remblai.extractor.tagger.labelling.TrueValue;

/** Pages whose truth is aligned with their OCR, from which taggers are learnt. */
public final class Training {
  private static final int FEWEST_RECORDS = 5;

  /** Below this {@link Labelling#resemblance}, a truth is taken to be another page's. */
  private static final double FOREIGN = 0.2;

  /** A field with fewer values than this may be missed by chance. */
  private static final int TELLING_VALUES = 3;

  /**
   * A second span or an opening that is rarer than one in this many of its field's values is noise.
   */
  private static final int RARE = 100;

  private static final double USUAL = 0.95;

  /** A lesson, aligned. */
  record Sheet(TrainingPage lesson, String digest, Labelling labelling) {
    String id() {
      return lesson.page().id();
    }
  }

  private final TaggedFields slots;
  private final List<Sheet> sheets;
  private final Placement placement;

  /**
   * Aligns the lessons, in whatever order. Truth that can teach nothing is a {@link
   * BadInputException}.
   */
  public Training(Task task, List<TrainingPage> lessons) {
    slots = slots(task);
    List<Sheet> all =
        lessons.parallelStream()
            .filter(lesson -> !lesson.page().text().isBlank())
            .map(
                lesson ->
                    new Sheet(
                        lesson,
                        Tagger.digest(lesson.page()),
                        new Labelling(
                            slots,
                            slots.tokens(new Spread(lesson.page(), lesson.next())),
                            lesson.truth())))
            .sorted(Comparator.comparing(Sheet::digest).thenComparing(Sheet::id))
            .toList();
    List<String> foreign =
        all.stream()
            .filter(sheet -> sheet.labelling().resemblance() < FOREIGN)
            .map(Sheet::id)
            .sorted()
            .toList();
    if (2 * foreign.size() > all.size()) {
      throw new BadInputException(
          "the truth does not belong to these pages: on %d of %d, such as %s, few of its values are printed; check that each id names the page that its truth was made from"
              .formatted(foreign.size(), all.size(), foreign.get(0)));
    }
    sheets = all.stream().filter(sheet -> !foreign.contains(sheet.id())).toList();
    placement = placement(foreign);
    refuseTooLittle();
  }

  /** Refuses, before any page is read, a task that no tagger can be learnt for. */
  public static void check(Task task) {
    slots(task);
    Method.of(task);
    Instrument.check(task.compare());
  }

  public Placement placement() {
    return placement;
  }

  /** Learns from every page. {@code progress} is told the share done. */
  public Tagger fit(long seed, DoubleConsumer progress) {
    return fit(sheets, seed, progress);
  }

  List<Sheet> sheets() {
    return sheets;
  }

  Tagger fit(List<Sheet> from, long seed, DoubleConsumer progress) {
    Map<Tag, Integer> labels = new LinkedHashMap<>();
    List<Corpus.Sequence> sequences = new ArrayList<>();
    Map<String, String> pages = new TreeMap<>();
    UnaryOperator<Tag> common = withoutRare(from);
    for (Sheet sheet : from) {
      List<Integer> numbered = new ArrayList<>();
      for (Tag tag : sheet.labelling().tags()) {
        labels.putIfAbsent(common.apply(tag), labels.size());
        numbered.add(labels.get(common.apply(tag)));
      }
      sequences.add(new Corpus.Sequence(new Features(sheet.labelling().tokens(), slots), numbered));
      pages.put(sheet.id(), sheet.digest());
    }
    CrfWeights weights = Fitting.fit(new Corpus(sequences, labels.size()), seed, progress);
    return new Tagger(
        Tagger.RUNTIME,
        "",
        new Tagger.Manifest(
            slots.signatures(),
            List.copyOf(labels.keySet()),
            pages,
            usual(from),
            values(from),
            seed),
        weights);
  }

  /**
   * Time grows with the square of the number of tags, so the rare ones give way to plainer ones.
   */
  private static UnaryOperator<Tag> withoutRare(List<Sheet> from) {
    Map<Tag, Integer> counts = new HashMap<>();
    from.forEach(
        sheet -> sheet.labelling().tags().forEach(tag -> counts.merge(tag, 1, Integer::sum)));
    return tag -> {
      ToIntFunction<Tag.Role> count = role -> counts.getOrDefault(new Tag(role, tag.slot()), 0);
      int values = count.applyAsInt(Tag.Role.OPENS) + count.applyAsInt(Tag.Role.BEGINS);
      return switch (tag.role()) {
        case RESUMES, CONTINUES_RESUMED ->
            RARE * count.applyAsInt(Tag.Role.RESUMES) < values
                ? new Tag(Tag.Role.AFTER, tag.slot())
                : tag;
        case OPENS ->
            RARE * count.applyAsInt(Tag.Role.OPENS) < values
                ? new Tag(Tag.Role.BEGINS, tag.slot())
                : tag;
        default -> tag;
      };
    };
  }

  private List<String> usual(List<Sheet> from) {
    return IntStream.range(0, slots.size())
        .filter(
            slot ->
                from.stream()
                        .filter(
                            sheet ->
                                sheet.labelling().wanted().stream()
                                    .anyMatch(value -> value.slot() == slot))
                        .count()
                    >= USUAL * from.size())
        .mapToObj(slots::name)
        .toList();
  }

  private Map<String, Map<String, Integer>> values(List<Sheet> from) {
    Map<String, Map<String, Integer>> values = new TreeMap<>();
    IntStream.range(0, slots.size())
        .filter(slots::mended)
        .forEach(
            slot -> {
              Map<String, Integer> counts =
                  values.computeIfAbsent(slots.name(slot), unused -> new TreeMap<>());
              from.stream()
                  .flatMap(sheet -> sheet.labelling().wanted().stream())
                  .filter(value -> value.slot() == slot)
                  .forEach(value -> counts.merge(value.text(), 1, Integer::sum));
            });
    return values;
  }

  private static TaggedFields slots(Task task) {
    Settings strategy = task.extract().get("strategy");
    if (!strategy.text("").equals(Tagger.RUNTIME)) {
      throw strategy.complaint("is not tagger; give a task that has strategy: tagger");
    }
    return new TaggedFields(task, ResultSchema.of(task));
  }

  private Placement placement(List<String> foreign) {
    Map<String, Placement.Share> fields = new LinkedHashMap<>();
    IntStream.range(0, slots.size())
        .forEach(slot -> fields.put(slots.name(slot), new Placement.Share(0, 0)));
    List<Placement.Unplaced> unplaced = new ArrayList<>();
    for (Sheet sheet : sheets) {
      for (TrueValue value : sheet.labelling().wanted()) {
        boolean placed = sheet.labelling().isPlaced(value);
        fields.computeIfPresent(
            slots.name(value.slot()),
            (name, share) ->
                new Placement.Share(share.placed() + (placed ? 1 : 0), share.values() + 1));
        if (!placed) {
          unplaced.add(new Placement.Unplaced(sheet.id(), value.pointer(), value.value()));
        }
      }
    }
    unplaced.sort(Comparator.comparing(Placement.Unplaced::page));
    return new Placement(
        sheets.size(),
        sheets.stream().mapToInt(sheet -> sheet.labelling().records()).sum(),
        fields,
        unplaced,
        foreign);
  }

  private void refuseTooLittle() {
    if (placement.total().values() == 0 && !sheets.isEmpty()) {
      throw new BadInputException(
          "the truth has no value for any field of the schema ("
              + String.join(", ", placement.fields().keySet())
              + "); check that it follows the task's schema");
    }
    if (placement.records() < FEWEST_RECORDS) {
      throw new BadInputException(
          "too little truth: a tagger needs at least %d records that are printed on their pages, and these have %d; give the truth of more pages"
              .formatted(FEWEST_RECORDS, placement.records()));
    }
    placement
        .fields()
        .forEach(
            (name, share) -> {
              if (share.values() >= TELLING_VALUES && 10 * share.placed() < share.values()) {
                throw new BadInputException(
                    "the field %s %s appears in the OCR (%d of its %d values do), and a tagger can only copy; give it a rule in extract.fields, or list it in extract.leave-out"
                        .formatted(
                            name,
                            share.placed() == 0 ? "never" : "hardly ever",
                            share.placed(),
                            share.values()));
              }
            });
  }
}
