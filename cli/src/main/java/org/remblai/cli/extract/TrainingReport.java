package org.remblai.cli.extract;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.measure.Measure;
import org.remblai.extractor.model.ModelIdentity;
import org.remblai.extractor.tagger.training.CrossValidation;
import org.remblai.extractor.tagger.training.Placement;

/**
 * What {@code train} prints.
 *
 * @param seconds for aligning and fitting, cross-validation aside
 */
record TrainingReport(
    ModelIdentity model,
    double seconds,
    Placement placement,
    @Nullable Validation crossValidation) {
  private static final int LISTED = 20;

  /** A gain of soft F1 from doubling the pages that is worth making more truth for. */
  private static final double WORTHWHILE = 0.01;

  /** The curve's last point is the cross-validated figure. */
  record Validation(int folds, List<CrossValidation.Point> curve) {}

  void print(Path file, PrintWriter out) {
    out.println(
        "%s: learnt from %s and %s in %s"
            .formatted(
                file,
                Words.count(placement.pages(), "page"),
                Words.count(placement.records(), "record"),
                Words.time(Math.round(seconds))));
    if (!placement.foreign().isEmpty()) {
      out.println(
          "Left out, as their truth does not seem to belong to them: "
              + Words.printable(String.join(", ", placement.foreign())));
    }
    out.println();
    printPlacement(out);
    if (crossValidation != null) {
      out.println();
      printCurve(crossValidation, out);
    }
  }

  private void printPlacement(PrintWriter out) {
    Table shares = new Table().row("field", "values", "placed in the OCR", "");
    placement
        .fields()
        .forEach(
            (name, share) ->
                shares.row(
                    name,
                    share.values(),
                    percent(share),
                    share.placed() == 0 ? "never appears, so it was not learnt" : ""));
    shares.row("all", placement.total().values(), percent(placement.total())).print(out);
    List<Placement.Unplaced> unplaced = placement.unplaced();
    if (!unplaced.isEmpty()) {
      out.println(
          "\nNot placed: "
              + Words.count(unplaced.size(), "value")
              + (unplaced.size() > LISTED ? ", of which --json lists all" : ""));
      Table values = new Table();
      unplaced.stream()
          .limit(LISTED)
          .forEach(value -> values.row(value.page(), value.pointer(), value.value()));
      values.print(out);
    }
  }

  private static void printCurve(Validation validation, PrintWriter out) {
    List<CrossValidation.Point> curve = validation.curve();
    if (curve.isEmpty()) {
      out.println("No cross-validation: it needs the truth of a second page.");
      return;
    }
    out.println(
        "Cross-validated in %d folds, each scored by taggers that did not see it: soft_f1 %s"
            .formatted(
                validation.folds(), Decimals.of(headline(curve.get(curve.size() - 1)).value())));
    Table table = new Table().row("pages learnt from", "soft_f1", "95% interval", "imq");
    curve.forEach(
        point ->
            table.row(
                point.pages(),
                Decimals.of(headline(point).value()),
                Decimals.interval(headline(point)),
                Decimals.of(requireNonNull(point.metrics().get("imq")).value())));
    table.print(out);
    if (curve.size() > 1) {
      double gain = value(curve.get(curve.size() - 1)) - value(curve.get(curve.size() - 2));
      out.println(
          String.format(
              Locale.ROOT,
              "The last doubling gave %+.3f: more pages %s.",
              gain,
              gain >= WORTHWHILE ? "should help" : "like these will help little"));
    }
  }

  private static Measure headline(CrossValidation.Point point) {
    return requireNonNull(point.metrics().get("soft_f1"));
  }

  private static double value(CrossValidation.Point point) {
    return Objects.requireNonNullElse(headline(point).value(), 0.0);
  }

  private static String percent(Placement.Share share) {
    return share.values() == 0
        ? "none"
        : String.format(Locale.ROOT, "%.1f%%", 100.0 * share.placed() / share.values());
  }
}
