package org.remblai.service.access;

import org.jspecify.annotations.Nullable;

/** Keeps the pages of other sites from using a visitor's browser against the service. */
final class Origins {
  private Origins() {}

  /**
   * Whether a browser sends this for a page of another origin. Browsers leave {@code
   * Sec-Fetch-Site} out over plain HTTP beyond loopback, and other programs send neither header.
   */
  static boolean isForeign(@Nullable String fetchSite, @Nullable String origin, String authority) {
    if (fetchSite != null) {
      return !fetchSite.equals("same-origin") && !fetchSite.equals("none");
    }
    return origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(authority);
  }

  /** A site that points its own name at 127.0.0.1 is its own origin, but must send that name. */
  static boolean isRebound(String authority) {
    return !Access.isLoopback(authority.replaceFirst(":\\d+$", ""));
  }
}
