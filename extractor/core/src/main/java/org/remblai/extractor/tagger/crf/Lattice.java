package org.remblai.extractor.tagger.crf;

import java.util.Arrays;

/**
 * Decodes one sequence: its best labels (Viterbi) and the probability of any span
 * (forward-backward, scaled as in Rabiner 1989). Both cost tokens times labels squared. It takes
 * one exponential for each token and label, and one step for each token of a span. A test holds it
 * equal to Tribuo's CRF, which works with logarithms.
 */
public final class Lattice {
  /** Transitions out of a label that is less likely than this are not counted. */
  private static final double FAINT = 1e-6;

  private final int labels;
  private final int length;
  private final float[] scores;
  private final float[] transitions;
  private final double[] steps;

  /** The exponential of each score, divided so that each token's forward values sum to 1. */
  private final double[] emitted;

  private final double[] forward;
  private final double[] backward;

  Lattice(int labels, float[] transitions, float[] scores) {
    this.scores = scores;
    this.labels = labels;
    length = scores.length / labels;
    this.transitions = transitions;
    steps = new double[transitions.length];
    Arrays.setAll(steps, i -> Math.exp(transitions[i]));
    emitted = new double[scores.length];
    forward = new double[scores.length];
    backward = new double[scores.length];
    for (int at = 0; at < scores.length; at += labels) {
      advance(at);
    }
    Arrays.fill(backward, Math.max(0, scores.length - labels), scores.length, 1);
    double[] ahead = new double[labels];
    for (int at = scores.length - 2 * labels; at >= 0; at -= labels) {
      retreat(at, ahead);
    }
  }

  /** The likeliest label of each token, taken together. */
  public int[] best() {
    int[] path = new int[length];
    float[] totals = scores.clone();
    float[] reach = new float[labels];
    for (int at = labels; at < totals.length; at += labels) {
      int leader = largest(totals, at - labels);
      float lead = totals[at - labels + leader];
      System.arraycopy(transitions, leader * labels, reach, 0, labels);
      for (int from = 0; from < labels; from++) {
        float behind = totals[at - labels + from] - lead;
        for (int to = 0; to < labels; to++) {
          float total = behind + transitions[from * labels + to];
          if (total > reach[to]) {
            reach[to] = total;
          }
        }
      }
      for (int to = 0; to < labels; to++) {
        totals[at + to] += reach[to];
      }
    }
    for (int token = length - 1; token >= 0; token--) {
      for (int from = 0; from < labels; from++) {
        reach[from] =
            totals[token * labels + from]
                + (token + 1 < length ? transitions[from * labels + path[token + 1]] : 0);
      }
      path[token] = largest(reach, 0);
    }
    return path;
  }

  /** The probability that a token has a label. */
  public double marginal(int token, int label) {
    return forward[token * labels + label] * backward[token * labels + label];
  }

  /**
   * The probability that a span begins with one label, goes on with another, and stops just there.
   *
   * @param inside -1 if no label can go on
   */
  public double span(int from, int to, int first, int inside) {
    if (inside < 0) {
      return to - from == 1 ? marginal(from, first) : 0;
    }
    double path = forward[from * labels + first];
    int last = first;
    for (int token = from + 1; token < to; token++) {
      path *= steps[last * labels + inside] * emitted[token * labels + inside];
      last = inside;
    }
    double goesOn =
        to == length
            ? 0
            : steps[last * labels + inside]
                * emitted[to * labels + inside]
                * backward[to * labels + inside];
    return Math.max(0, path * (backward[(to - 1) * labels + last] - goesOn));
  }

  /**
   * Adds the gradient of the log-likelihood of some labels, by token and label, and by transition.
   *
   * @param known {@link Corpus#UNKNOWN} where any label will do
   */
  void addGradient(int[] known, double[] byToken, double[] byTransition) {
    addExpected(-1, byToken, byTransition);
    if (Arrays.stream(known).anyMatch(label -> label == Corpus.UNKNOWN)) {
      float[] allowed = scores.clone();
      for (int i = 0; i < allowed.length; i++) {
        int label = known[i / labels];
        allowed[i] =
            label == Corpus.UNKNOWN || label == i % labels ? scores[i] : Float.NEGATIVE_INFINITY;
      }
      new Lattice(labels, transitions, allowed).addExpected(1, byToken, byTransition);
      return;
    }
    for (int token = 0; token < length; token++) {
      byToken[token * labels + known[token]]++;
      if (token > 0) {
        byTransition[known[token - 1] * labels + known[token]]++;
      }
    }
  }

  private void addExpected(int sign, double[] byToken, double[] byTransition) {
    double[] ahead = new double[labels];
    for (int at = 0; at < scores.length; at += labels) {
      for (int to = 0; to < labels; to++) {
        byToken[at + to] += sign * forward[at + to] * backward[at + to];
        ahead[to] = sign * emitted[at + to] * backward[at + to];
      }
      for (int from = 0; at > 0 && from < labels; from++) {
        int before = at - labels + from;
        for (int to = 0; forward[before] * backward[before] > FAINT && to < labels; to++) {
          byTransition[from * labels + to] +=
              forward[before] * steps[from * labels + to] * ahead[to];
        }
      }
    }
  }

  private void advance(int at) {
    if (at == 0) {
      Arrays.fill(forward, 0, labels, 1);
    }
    for (int from = 0; at > 0 && from < labels; from++) {
      double held = forward[at - labels + from];
      for (int to = 0; to < labels; to++) {
        forward[at + to] += held * steps[from * labels + to];
      }
    }
    float top = scores[at + largest(scores, at)];
    double sum = 0;
    for (int i = at; i < at + labels; i++) {
      emitted[i] = Math.exp(scores[i] - top);
      forward[i] *= emitted[i];
      sum += forward[i];
    }
    double scale = 1 / sum;
    for (int i = at; i < at + labels; i++) {
      emitted[i] *= scale;
      forward[i] *= scale;
    }
  }

  private void retreat(int at, double[] ahead) {
    for (int to = 0; to < labels; to++) {
      ahead[to] = emitted[at + labels + to] * backward[at + labels + to];
    }
    for (int from = 0; from < labels; from++) {
      double sum = 0;
      for (int to = 0; to < labels; to++) {
        sum += steps[from * labels + to] * ahead[to];
      }
      backward[at + from] = sum;
    }
  }

  private int largest(float[] values, int at) {
    int largest = 0;
    for (int label = 1; label < labels; label++) {
      largest = values[at + label] > values[at + largest] ? label : largest;
    }
    return largest;
  }
}
