package org.remblai.aligner.voting;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Platt scaling (Platt 1999): a logistic curve from a value's {@link VoteSupport} to its chance of
 * being right. Each field may shift the curve, as far as its own truth bears that out.
 *
 * @param lead the slope on the logit of the value's lead
 * @param odds the slope on the logarithm of its pattern's odds
 */
public record PlattScaling(double intercept, double lead, double odds, Map<String, Double> fields) {
  /** A value, and whether it was right. */
  record Case(VoteSupport backing, boolean right) {}

  /** Keeps the logit of a unanimous vote finite. */
  private static final double MARGIN = 0.03;

  private static final int SHARED = 3;

  /** The curve is drawn towards the raw share, which decides it where the truth cannot. */
  private static final double[] PRIOR = {0, 1, 0};

  private static final double[] STIFFNESS = {0.05, 0.5, 0.5};
  private static final double FIELD_STIFFNESS = 2;
  private static final int ROUNDS = 50;

  /** By Newton's method on the penalised likelihood, with Platt's targets short of 0 and 1. */
  static PlattScaling fit(List<Case> cases) {
    List<String> names = cases.stream().map(c -> c.backing().field()).distinct().sorted().toList();
    long right = cases.stream().filter(Case::right).count();
    double[][] inputs = new double[cases.size()][];
    int[] shifts = new int[cases.size()];
    double[] targets = new double[cases.size()];
    for (int i = 0; i < targets.length; i++) {
      Case one = cases.get(i);
      inputs[i] = inputs(one.backing());
      shifts[i] = Collections.binarySearch(names, one.backing().field());
      targets[i] = one.right() ? (right + 1.0) / (right + 2.0) : 1 / (targets.length - right + 2.0);
    }
    double[] shared = new double[SHARED];
    double[] own = new double[names.size()];
    int round = 0;
    while (round < ROUNDS && step(inputs, shifts, targets, shared, own) > 1e-7) {
      round++;
    }
    Map<String, Double> fields = new TreeMap<>();
    IntStream.range(0, own.length)
        .forEach(f -> fields.put(names.get(f), Reliability.rounded(own[f])));
    Arrays.setAll(shared, k -> Reliability.rounded(shared[k]));
    return new PlattScaling(shared[0], shared[1], shared[2], fields);
  }

  double apply(VoteSupport backing) {
    if (backing.share() == 0) {
      return 0;
    }
    double[] x = inputs(backing);
    double shift = fields.getOrDefault(backing.field(), 0.0);
    return Reliability.rounded(logistic(intercept + lead * x[1] + odds * x[2] + shift));
  }

  private static double[] inputs(VoteSupport backing) {
    double logit = Math.log((backing.lead() + MARGIN) / (1 + MARGIN - backing.lead()));
    return new double[] {1, logit, Math.log(backing.odds())};
  }

  private static double logistic(double x) {
    return 1 / (1 + Math.exp(-x));
  }

  /**
   * Moves the parameters, and says how far. No case has two fields, so the fields' block of the
   * Hessian is diagonal, and eliminating it leaves three equations however many fields there are.
   */
  private static double step(
      double[][] inputs, int[] shifts, double[] targets, double[] shared, double[] own) {
    // A row holds the second derivatives against the shared parameters, then the first derivative.
    double[][] system = new double[SHARED][SHARED + 1];
    double[][] cross = new double[own.length][SHARED + 1];
    for (int i = 0; i < targets.length; i++) {
      double[] x = inputs[i];
      double p = logistic(shared[0] + shared[1] * x[1] + shared[2] * x[2] + own[shifts[i]]);
      for (int k = 0; k <= SHARED; k++) {
        double term = k < SHARED ? p * (1 - p) * x[k] : targets[i] - p;
        cross[shifts[i]][k] += term;
        for (int row = 0; row < SHARED; row++) {
          system[row][k] += term * x[row];
        }
      }
    }
    for (int row = 0; row < SHARED; row++) {
      system[row][row] += STIFFNESS[row];
      system[row][SHARED] -= STIFFNESS[row] * (shared[row] - PRIOR[row]);
    }
    for (int f = 0; f < own.length; f++) {
      cross[f][SHARED] -= FIELD_STIFFNESS * own[f];
      for (int row = 0; row < SHARED; row++) {
        subtract(system[row], cross[f], cross[f][row] / (cross[f][0] + FIELD_STIFFNESS));
      }
    }
    for (int pivot = 0; pivot < SHARED; pivot++) {
      for (int row = 0; row < SHARED; row++) {
        subtract(
            system[row],
            system[pivot],
            row == pivot ? 0 : system[row][pivot] / system[pivot][pivot]);
      }
    }
    double[] move = new double[SHARED + own.length];
    Arrays.setAll(move, k -> k < SHARED ? system[k][SHARED] / system[k][k] : 0);
    for (int f = 0; f < own.length; f++) {
      double[] c = cross[f];
      double explained = c[0] * move[0] + c[1] * move[1] + c[2] * move[2];
      move[SHARED + f] = (c[SHARED] - explained) / (c[0] + FIELD_STIFFNESS);
    }
    double length = Arrays.stream(move).map(Math::abs).max().orElse(0);
    // Far from the optimum a whole step can overshoot.
    double part = 1 / Math.max(1, length);
    Arrays.setAll(shared, k -> shared[k] + part * move[k]);
    Arrays.setAll(own, f -> own[f] + part * move[SHARED + f]);
    return length;
  }

  private static void subtract(double[] from, double[] row, double times) {
    for (int k = 0; k < from.length; k++) {
      from[k] -= times * row[k];
    }
  }
}
