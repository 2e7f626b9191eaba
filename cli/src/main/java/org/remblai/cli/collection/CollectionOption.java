package org.remblai.cli.collection;

import org.remblai.cli.server.Api;
import picocli.CommandLine.Option;

/** The collection that a command is about. */
public final class CollectionOption {
  @Option(
      names = "--collection",
      required = true,
      paramLabel = "NAME",
      description = "The collection.")
  String name;

  public String name() {
    return name;
  }

  /** A route below the collection's, as {@link Api#route} makes them. */
  public String route(String template, Object... values) {
    return Api.route("collections/%s", name) + Api.route(template, values);
  }
}
