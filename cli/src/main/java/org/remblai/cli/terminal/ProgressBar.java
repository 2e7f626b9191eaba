package org.remblai.cli.terminal;

import java.io.PrintWriter;

/**
 * Progress on standard error: one line redrawn in a terminal, and a line at each tenth elsewhere.
 */
public final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;

  private final PrintWriter err;
  private final String label;
  private final boolean terminal = Boolean.getBoolean("remblai.terminal");
  private long drawn = -1;

  public ProgressBar(PrintWriter err, String label) {
    this.err = err;
    this.label = label;
  }

  /** Shows {@code done} of {@code total}, followed by a few words such as "3 of 8 pages". */
  public void show(long done, long total, String detail) {
    double share = total <= 0 ? 0 : Math.min(1, (double) done / total);
    long step = (long) (share * (terminal ? 1000 : 10));
    if (step == drawn) {
      return;
    }
    drawn = step;
    int filled = (int) (share * WIDTH);
    String line =
        "%s [%s%s] %3d%% %s"
            .formatted(
                label, "#".repeat(filled), ".".repeat(WIDTH - filled), (int) (share * 100), detail);
    err.print(terminal ? "\r" + line + "\033[K" : line + "\n");
    err.flush();
  }

  @Override
  public void close() {
    if (terminal && drawn >= 0) {
      err.println();
    }
  }
}
