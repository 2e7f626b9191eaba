package org.remblai.register.monitor;

import com.fasterxml.jackson.annotation.JsonAutoDetect;

/**
 * A sequential test of whether one signal has moved in one direction: Page's CUSUM, on ranks.
 *
 * <p>While nothing changes, a new page is as likely to take any rank among the normal pages as any
 * other, whatever the signal's scale or distribution. The test bets that it will rank among the
 * worst, at fair odds, and sums the logarithms of its winnings, starting afresh whenever the sum
 * would go below zero. By chance alone, such a sum takes at least eʰ pages on average to reach h.
 * Three bets run side by side, since no one of them suits every change.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class RankCusum {
  /**
   * That a share of the pages rank like the worst of so many normal ones, and the others as before.
   *
   * @param worstOf a power of 2
   */
  private record Bet(double share, int worstOf) {
    /** What a stake of 1 returns for a page that lies somewhere between two ranks. */
    double winnings(NormalValues.Rank rank) {
      double chance = power(1 - rank.from()) - power(1 - rank.to());
      return 1 - share + share * chance / (rank.to() - rank.from());
    }

    private double power(double base) {
      double power = base;
      for (int exponent = 1; exponent < worstOf; exponent *= 2) {
        power *= power;
      }
      return power;
    }
  }

  /** Most pages somewhat worse; most pages far worse; some pages far worse. */
  private static final Bet[] BETS = {new Bet(0.9, 4), new Bet(0.85, 16), new Bet(0.35, 64)};

  static final int BET_COUNT = BETS.length;

  private final double[] sums = new double[BET_COUNT];
  private final long[] starts = new long[BET_COUNT];

  /**
   * Takes a page's rank, from 0 for the worst to 1 for the best. Pages that tie share a stretch of
   * ranks, and the bet is averaged over it.
   */
  void add(long position, NormalValues.Rank rank) {
    for (int i = 0; i < BET_COUNT; i++) {
      if (sums[i] == 0) {
        starts[i] = position;
      }
      double winnings = BETS[i].winnings(rank);
      if (sums[i] > 0 || winnings > 1) {
        sums[i] = Math.max(0, sums[i] + Math.log(winnings));
      }
    }
  }

  /** The logarithm of the odds that there was a change. */
  double evidence() {
    return sums[best()];
  }

  /** The position at which the change most likely began. */
  long since() {
    return starts[best()];
  }

  private int best() {
    int best = 0;
    for (int i = 1; i < BET_COUNT; i++) {
      best = sums[i] > sums[best] ? i : best;
    }
    return best;
  }
}
