package org.remblai.cli.vote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.voting.Acceptance;
import org.remblai.aligner.voting.Calibration;
import org.remblai.aligner.voting.CalibrationFolds;
import org.remblai.aligner.voting.Reliability;
import org.remblai.aligner.voting.VoterGain;
import org.remblai.cli.score.Report;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;

/** What {@code remblai vote} prints. */
record VoteReport(
    Path file, VotedSet voted, @Nullable Calibration calibration, @Nullable FittedCalibration fit) {
  /** Below so many voters, one dissent takes a fifth or more from a raw share. */
  private static final int FEW_VOTERS = 5;

  /** {@code right} is the share of its values that were, on the pages with truth. */
  private record Member(
      String name,
      long failed,
      @Nullable Double right,
      double weight,
      FittedCalibration.@Nullable Cost cost) {}

  void print(PrintWriter out, boolean json) {
    if (json) {
      out.println(json().toPrettyString());
      return;
    }
    out.printf(
        "%s: %s voted by %s; %d of %d values are doubtful%n",
        file,
        Words.count(voted.pages.sum(), "page"),
        Words.count(voted.voters.size(), "voter"),
        voted.doubtful.sum(),
        voted.values.sum());
    out.println(confidence() + "\n");
    Table table = new Table().row("voter", "pages failed", "weight", "values right");
    for (Member member : members()) {
      table.row(
          member.name(),
          member.failed(),
          Report.figure(member.weight()),
          Report.figure(member.right()));
    }
    table.print(out);
    if (fit != null && !fit.fitted().pages().isEmpty()) {
      printFit(out, fit.fitted());
      printGains(out, fit);
    }
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (fit != null && fit.fitted().tooLittle() != null) {
      warnings.add("each confidence is a raw share, not a chance: " + fit.fitted().tooLittle());
    }
    beaten().ifPresent(warnings::add);
    if (fit != null && fit.learnt() > 0) {
      warnings.add(
          "the fit leaves out %s that a voter learnt from"
              .formatted(Words.count(fit.learnt(), "page")));
    }
    for (Member member : members()) {
      if (member.failed() == voted.pages.sum()) {
        warnings.add(
            member.name() + " gave no page, which lowers every confidence; fit or vote without it");
      }
    }
    if (voted.values.sum() == 0) {
      warnings.add(
          "no value was compared; check that the voters agree on records, and compare.records in the task");
    }
    Acceptance acceptance = calibration == null ? null : calibration.acceptance();
    if (acceptance != null && acceptance.threshold() == null) {
      warnings.add(
          "no threshold reaches a precision of %s, so every value is doubtful; ask for less, or add truth or voters"
              .formatted(acceptance.asked()));
    } else if ((calibration != null && acceptance != null)
        ? calibration.oneDissentRejects()
        : members().size() < FEW_VOTERS) {
      warnings.add(
          "with %s, one dissent is enough to reject a value; add voters, or give each model several prompts"
              .formatted(Words.count(members().size(), "voter")));
    }
    return warnings;
  }

  private Optional<String> beaten() {
    return Optional.ofNullable(fit)
        .map(FittedCalibration::better)
        .map(
            better ->
                "the consensus loses to %s alone (%s %s against %s); take that voter's records, or drop the weakest voters"
                    .formatted(
                        better.voter(),
                        better.figure(),
                        Report.figure(better.consensus()),
                        Report.figure(better.alone())));
  }

  private String confidence() {
    Double threshold = calibration == null ? null : calibration.threshold();
    if (calibration == null || !calibration.calibrated()) {
      return "A confidence is the raw share of the panel behind a value, and any dissent makes it doubtful.";
    }
    return "A confidence is a chance of being right, under calibration %.12s; %s."
        .formatted(
            calibration.digest(),
            threshold == null
                ? "none is accepted"
                : "it is accepted from " + Report.figure(threshold));
  }

  private List<Member> members() {
    List<Member> members = new ArrayList<>();
    for (String name : calibration == null ? voted.voters : calibration.mostAccurateFirst()) {
      members.add(
          new Member(
              name,
              voted.failures(name),
              calibration == null ? null : calibration.trackRecord().voter(name).share(),
              calibration == null ? 1.0 / voted.voters.size() : calibration.weight(name),
              fit == null ? null : fit.costs().get(name)));
    }
    return members;
  }

  private JsonNode json() {
    ObjectNode json =
        Json.object()
            .put("pages", voted.pages.sum())
            .put("learnt", voted.learnt.sum())
            .put("values", voted.values.sum())
            .put("doubtful", voted.doubtful.sum())
            .put("calibrated", calibration != null && calibration.calibrated())
            .put("calibration", calibration == null ? null : calibration.digest());
    json.putPOJO("acceptance", calibration == null ? null : calibration.acceptance());
    json.putPOJO("voters", members());
    if (fit != null) {
      CalibrationFolds.Fitted fitted = fit.fitted();
      json.putObject("left_out")
          .put("pages", fitted.pages().size())
          .put("folds", fitted.folds())
          .put("right", fitted.right().share())
          .putPOJO("loses_to", fit.better())
          .putPOJO("confidence", fitted.reliability())
          .putPOJO("raw_share", fitted.raw());
      json.putPOJO("gains", fit.gains());
    }
    return Json.read(Json.bytes(json.putPOJO("warnings", warnings())), JsonNode.class);
  }

  private void printFit(PrintWriter out, CalibrationFolds.Fitted fitted) {
    out.printf(
        "%nOn %s with truth, left out in %s, the consensus has %s of values right.%n",
        Words.count(fitted.pages().size(), "page"),
        Words.count(fitted.folds(), "fold"),
        Report.figure(fitted.right().share()));
    beaten()
        .ifPresent(
            sentence -> out.println(Words.printable(StringUtils.capitalize(sentence)) + "."));
    Table table = new Table().row("confidence", "AUROC", "Brier", "ECE");
    Acceptance acceptance = fitted.calibration().acceptance();
    row(table, "raw share", fitted.raw());
    if (acceptance != null) {
      row(table, "calibrated", fitted.reliability());
    }
    table.print(out);
    if (acceptance != null) {
      out.printf(
          "%nFor a precision of %s: coverage %s, precision reached %s%n%n",
          acceptance.asked(), measure(acceptance.coverage()), measure(acceptance.precision()));
      Bins.print(out, fitted.reliability());
    }
  }

  private static void row(Table table, String name, Reliability.Summary summary) {
    table.row(
        name,
        Report.figure(summary.auroc()),
        Report.figure(summary.brier()),
        Report.figure(summary.ece()));
  }

  private static String measure(Measure measure) {
    Interval interval = measure.interval();
    return Report.figure(measure.value())
        + (interval == null
            ? ""
            : " (%s to %s)"
                .formatted(Report.figure(interval.low()), Report.figure(interval.high())));
  }

  private static void printGains(PrintWriter out, FittedCalibration fit) {
    out.println();
    if (fit.gains().isEmpty()) {
      out.println("Add --gains to see what each added voter gains and costs.");
      return;
    }
    Table table =
        new Table()
            .row(
                "voters",
                "with",
                "values right",
                "gain",
                "AUROC",
                "coverage",
                "it adds to each page");
    int size = 0;
    Double before = null;
    for (VoterGain gain : fit.gains()) {
      FittedCalibration.Cost cost = fit.costs().get(gain.voter());
      Double right = gain.right();
      table.row(
          ++size,
          gain.voter(),
          Report.figure(right),
          before == null || right == null
              ? ""
              : String.format(Locale.ROOT, "%+.4f", right - before),
          Report.figure(gain.auroc()),
          Report.figure(gain.coverage()),
          cost == null
              ? "a ballot of unknown cost"
              : String.format(Locale.ROOT, "%.1f s, %.0f tokens", cost.seconds(), cost.tokens()));
      before = right;
    }
    table.print(out);
  }
}
