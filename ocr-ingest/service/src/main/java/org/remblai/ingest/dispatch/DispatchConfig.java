package org.remblai.ingest.dispatch;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How much work a run has under way, and when work counts as lost. */
@ConfigMapping(prefix = "remblai.dispatch")
interface DispatchConfig {
  /** Pages of one run that may wait for a slow model. Small, so that runs take turns. */
  @WithDefault("16")
  int requestWindow();

  /** Pages of one run that may wait for an aligner. */
  @WithDefault("2000")
  int extractionWindow();

  /** When a request with no outcome is sent again. Each further wait is longer by as much. */
  @WithDefault("30m")
  Duration requestOverdue();

  /** The same for a kept extraction. */
  @WithDefault("2m")
  Duration extractionOverdue();

  /** When a page that was put off, because its model did not answer, is asked for again. */
  @WithDefault("10s")
  Duration postponement();

  /** How long a collection must rest before runs follow it, so that one upload makes one entry. */
  @WithDefault("2s")
  Duration quiet();
}
