package org.remblai.register.web;

import jakarta.ws.rs.core.Response;
import java.util.Collection;
import java.util.List;
import org.remblai.register.view.Html;

/** Sends pages under a policy that lets them run the register's own files, and nothing else. */
public final class Web {
  private static final String POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src 'self'",
          "style-src 'self'",
          "connect-src 'self'",
          "form-action 'self'",
          "base-uri 'none'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'");

  private Web() {}

  public static Response page(Html page) {
    return page(page, List.of());
  }

  /** A page that may also show images from these origins, each as {@code scheme://host:port}. */
  public static Response page(Html page, Collection<String> imageOrigins) {
    String images = String.join(" ", "; img-src 'self'", String.join(" ", imageOrigins));
    return Response.ok(page.toString())
        .type("text/html; charset=utf-8")
        .header("Content-Security-Policy", POLICY + images.strip())
        .header("X-Content-Type-Options", "nosniff")
        .header("Referrer-Policy", "same-origin")
        .header("Cache-Control", "no-cache")
        .build();
  }
}
