package org.remblai.register.view;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The parts of the site, in the order of the navigation. */
public enum Section {
  RUNS("Runs", "/runs"),
  MEASUREMENTS("Measurements", "/measurements"),
  REVIEW("Review", "/review"),
  COLLECTIONS("Collections", "/collections");

  public final String label;
  public final String path;

  Section(String label, String path) {
    this.label = label;
    this.path = path;
  }

  /** A whole page of this section, with the styles and scripts that it needs from the assets. */
  public Html page(String title, Html body, String... assets) {
    return Templates.render(
        "layout",
        Map.of(
            "title",
            title,
            "body",
            body,
            "section",
            this,
            "sections",
            List.of(values()),
            "styles",
            ending(".css", assets),
            "scripts",
            ending(".js", assets)));
  }

  private static List<String> ending(String extension, String[] assets) {
    return Arrays.stream(assets).filter(asset -> asset.endsWith(extension)).toList();
  }
}
