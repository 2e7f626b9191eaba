package org.remblai.register.view;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.aligner.matching.KantorovichPlan;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.Qualities;

/**
 * The quality of every true record against every predicted one. A cell is one unit of the drawing.
 *
 * @param shades for each tenth of quality from the first, the path of the cells nearest to it
 * @param plan where the Kantorovich plan moves mass; empty when it was not computed
 */
public record HeatMap(
    List<Label> rows, List<Label> columns, List<String> shades, List<Ring> pairs, List<Dot> plan) {
  /** The most records of a side that are drawn. */
  static final int SIDE = 80;

  /** The most pairs of records for which the plan is computed while someone waits. */
  private static final int PLAN_CELLS = 250 * 250;

  private static final int LABEL = 22;
  private static final double LEFT = 7;
  private static final double TOP = 5.25;
  private static final double RIGHT = 4.5;
  private static final int CELL = 23;
  private static final int SHADES = 10;
  private static final double DOT = 0.2;

  /**
   * A record along one side.
   *
   * @param qualities those of a row's cells in hundredths, with spaces between
   */
  public record Label(int record, String text, String qualities) {}

  /** A pair that the matching chose. */
  public record Ring(int row, int column, PageDetails.Link pair) {}

  /** Its area is that of the mass moved. */
  public record Dot(int row, int column, double radius) {}

  /** The map of these groups' records; null when one side has none. */
  static @Nullable HeatMap of(
      ComparedRecords sides, List<Group> groups, List<PageDetails.Link> pairs) {
    List<Integer> truth = drawn(groups, group -> group.truth);
    List<Integer> prediction = drawn(groups, group -> group.prediction);
    if (truth.isEmpty() || prediction.isEmpty()) {
      return null;
    }
    List<StringBuilder> shades = Stream.generate(StringBuilder::new).limit(SHADES).toList();
    List<Label> rows = new ArrayList<>();
    for (int number : truth) {
      ComparedRecord ours = requireNonNull(sides.truth().get(number));
      StringJoiner qualities = new StringJoiner(" ");
      for (int column = 0; column < prediction.size(); column++) {
        double quality =
            sides
                .recordComparison()
                .quality(ours, requireNonNull(sides.prediction().get(prediction.get(column))));
        qualities.add(Long.toString(Math.round(100 * quality)));
        int shade = (int) Math.round(quality * SHADES);
        if (shade > 0) {
          shades
              .get(shade - 1)
              .append('M')
              .append(column)
              .append(' ')
              .append(rows.size())
              .append("h1v1h-1z");
        }
      }
      rows.add(label(ours, qualities.toString()));
    }
    return new HeatMap(
        rows,
        prediction.stream().map(sides.prediction()::get).map(record -> label(record, "")).toList(),
        shades.stream().map(StringBuilder::toString).toList(),
        pairs.stream()
            .map(
                pair ->
                    new Ring(
                        truth.indexOf(pair.truth()), prediction.indexOf(pair.prediction()), pair))
            .filter(ring -> ring.row() >= 0 && ring.column() >= 0)
            .toList(),
        (long) sides.truth().size() * sides.prediction().size() <= PLAN_CELLS
            ? plan(sides, truth, prediction)
            : List.of());
  }

  /** The drawing's box: the cells, with room for the labels. */
  public String box() {
    return "%s %s %s %s".formatted(-LEFT, -TOP, across(), TOP + rows.size() + 0.1);
  }

  /** Its width in pixels, where there is room. */
  public long width() {
    return Math.round(across() * CELL);
  }

  private double across() {
    return LEFT + columns.size() + RIGHT;
  }

  /** The plan is that of the whole lists, however few of their records are drawn. */
  private static List<Dot> plan(
      ComparedRecords sides, List<Integer> truth, List<Integer> prediction) {
    List<ComparedRecord> ours =
        sides.recordComparison().arranged(new ArrayList<>(sides.truth().values()));
    List<ComparedRecord> theirs =
        sides.recordComparison().arranged(new ArrayList<>(sides.prediction().values()));
    KantorovichPlan plan =
        new KantorovichPlan(new Qualities(sides.recordComparison(), ours, theirs));
    boolean truthInRows = ours.size() <= theirs.size();
    double most = 1.0 / Math.max(ours.size(), theirs.size());
    List<Dot> dots = new ArrayList<>();
    for (int i = 0; i < ours.size(); i++) {
      for (int j = 0; j < theirs.size(); j++) {
        double mass = truthInRows ? plan.mass(i, j) : plan.mass(j, i);
        if (mass > 0) {
          double radius = (double) Math.round(1000 * DOT * Math.sqrt(mass / most)) / 1000;
          dots.add(
              new Dot(
                  truth.indexOf(ours.get(i).index()),
                  prediction.indexOf(theirs.get(j).index()),
                  radius));
        }
      }
    }
    return dots.stream().filter(dot -> dot.row() >= 0 && dot.column() >= 0).toList();
  }

  private static List<Integer> drawn(List<Group> groups, Function<Group, Set<Integer>> side) {
    return groups.stream()
        .flatMap(group -> side.apply(group).stream())
        .limit(SIDE)
        .sorted()
        .toList();
  }

  private static Label label(ComparedRecord record, String qualities) {
    return new Label(
        record.index(), Formats.shortened(Formats.words(record.source()), LABEL), qualities);
  }
}
