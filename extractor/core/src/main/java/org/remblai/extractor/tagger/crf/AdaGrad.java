package org.remblai.extractor.tagger.crf;

import java.util.Arrays;

/** Weights under AdaGrad. A step costs only as much as the gradient has terms. */
final class AdaGrad {
  private static final double RATE = 0.2;
  private static final double DAMPING = 0.1;

  final float[] weights;
  private final float[] gradient;
  private final float[] squares;
  private final float[] sums;
  private int summed;
  private int[] touched = new int[256];
  private int count;

  AdaGrad(int size) {
    weights = new float[size];
    gradient = new float[size];
    squares = new float[size];
    sums = new float[size];
  }

  /** Adds a term to the gradient of the next step. */
  void add(int index, double slope) {
    if (gradient[index] == 0) {
      touched = count < touched.length ? touched : Arrays.copyOf(touched, 2 * count);
      touched[count++] = index;
    }
    gradient[index] += (float) slope;
  }

  void step() {
    while (count > 0) {
      int index = touched[--count];
      float slope = gradient[index];
      gradient[index] = 0;
      squares[index] += slope * slope;
      weights[index] += (float) (RATE * slope / (DAMPING + Math.sqrt(squares[index])));
    }
  }

  void addToMean() {
    summed++;
    for (int i = 0; i < sums.length; i++) {
      sums[i] += weights[i];
    }
  }

  float[] mean() {
    float[] mean = new float[sums.length];
    for (int i = 0; i < sums.length; i++) {
      mean[i] = sums[i] / summed;
    }
    return mean;
  }
}
