package org.remblai.common.model;

/** Hears how far a long step has come. */
@FunctionalInterface
public interface DownloadProgress {
  DownloadProgress SILENT = (step, done, total) -> {};

  /** {@code step} is a few words, such as "Fetching smollm2-360m"; the counts are bytes. */
  void report(String step, long done, long total);
}
