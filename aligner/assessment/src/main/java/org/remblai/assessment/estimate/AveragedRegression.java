package org.remblai.assessment.estimate;

import java.util.List;

/**
 * Weighted linear regression of quality on standardised signals, for as few as five pages.
 *
 * <p>So few pages cannot say which signals matter, so every subset of them is fitted and the slopes
 * are averaged by how well each subset explains the pages: Bayesian model averaging, with a normal
 * prior on each slope. A subset in which a better signal would mean a worse page is left out.
 * Useless signals thus get slopes near zero. The cost is O(k·p² + 2ᵖ·p²) for k pages and p signals.
 */
final class AveragedRegression {
  /** The prior variance of a slope, in units of the variance that the signals leave unexplained. */
  private static final double PRIOR_VARIANCE = 0.6;

  /** A page: its standardised signals and then its quality, and how much it counts. */
  static final class Observation {
    private final double[] values;
    private final double weight;

    Observation(double[] values, double weight) {
      this.values = values;
      this.weight = weight;
    }
  }

  private final List<Predictor> predictors;
  private final int quality;
  private final int pages;
  private final double totalSquares;
  private final double[] slopeSums;
  private double evidenceSum;
  private double greatestEvidence;

  private AveragedRegression(List<Predictor> predictors, int pages, double totalSquares) {
    this.predictors = predictors;
    this.pages = pages;
    this.totalSquares = totalSquares;
    quality = predictors.size();
    slopeSums = new double[quality];
  }

  /** A slope for each predictor, none of them negative. */
  static double[] slopes(List<Predictor> predictors, List<Observation> pages) {
    int count = predictors.size();
    double[][] products = centredProducts(pages, count + 1);
    AveragedRegression regression =
        new AveragedRegression(predictors, pages.size(), products[count][count]);
    if (regression.totalSquares > 1e-12) {
      for (int i = 0; i < count; i++) {
        products[i][i] += 1 / PRIOR_VARIANCE;
      }
      regression.visit(products, 0, 0, 0);
      for (int i = 0; i < count; i++) {
        regression.slopeSums[i] /= regression.evidenceSum;
      }
    }
    return regression.slopeSums;
  }

  /** The weights are scaled to a mean of 1. */
  private static double[][] centredProducts(List<Observation> pages, int size) {
    double total = pages.stream().mapToDouble(page -> page.weight).sum();
    double[] means = new double[size];
    for (Observation page : pages) {
      for (int i = 0; i < size; i++) {
        means[i] += page.weight / total * page.values[i];
      }
    }
    double[][] products = new double[size][size];
    for (Observation page : pages) {
      double weight = page.weight / total * pages.size();
      for (int i = 0; i < size; i++) {
        for (int j = 0; j < size; j++) {
          products[i][j] += weight * (page.values[i] - means[i]) * (page.values[j] - means[j]);
        }
      }
    }
    return products;
  }

  /**
   * Counts one subset, and then each that adds later predictors to it.
   *
   * @param swept the products, swept on the subset: the last column holds its slopes and residual
   * @param subset a bit for each of its predictors
   * @param logPrior its log odds, less the price of its free slopes
   */
  private void visit(double[][] swept, int subset, int next, double logPrior) {
    count(swept, subset, logPrior);
    for (int i = next; i < quality; i++) {
      double price = Math.log(swept[i][i] * PRIOR_VARIANCE) / 2;
      visit(
          sweep(swept, i),
          subset | 1 << i,
          i + 1,
          logPrior + Math.log(predictors.get(i).odds()) - price);
    }
  }

  private void count(double[][] swept, int subset, double logPrior) {
    for (int i = 0; i < quality; i++) {
      if ((subset >> i & 1) == 1 && swept[i][quality] <= 0) {
        return;
      }
    }
    double logEvidence =
        logPrior - (pages - 1) / 2.0 * Math.log(swept[quality][quality] / totalSquares);
    // The sums are kept relative to the greatest evidence, which overflows with many pages.
    double greatest = Math.max(greatestEvidence, logEvidence);
    double rescale = Math.exp(greatestEvidence - greatest);
    double evidence = Math.exp(logEvidence - greatest);
    greatestEvidence = greatest;
    evidenceSum = evidenceSum * rescale + evidence;
    for (int i = 0; i < quality; i++) {
      slopeSums[i] = slopeSums[i] * rescale + evidence * (subset >> i & 1) * swept[i][quality];
    }
  }

  /** The sweep operator: one step of Gauss-Jordan elimination, which enters one predictor. */
  private static double[][] sweep(double[][] matrix, int pivot) {
    int size = matrix.length;
    double[][] swept = new double[size][size];
    for (int j = pivot + 1; j < size; j++) {
      double ratio = matrix[pivot][j] / matrix[pivot][pivot];
      for (int i = 0; i < size; i++) {
        swept[i][j] = i == pivot ? ratio : matrix[i][j] - matrix[i][pivot] * ratio;
      }
    }
    return swept;
  }
}
