package org.remblai.cli.server;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which deployment a command talks to. */
public final class ServerOption {
  @Option(
      names = "--server",
      paramLabel = "URL",
      defaultValue = "${env:REMBLAI_SERVER}",
      description = "The register's address. Default: REMBLAI_SERVER, or the local deployment.")
  @Nullable String url;

  public boolean local() {
    return url == null;
  }

  /** The services, which must be up. */
  public Api api() {
    return new Api(url != null ? url : Deployment.ofUser().url());
  }

  /** The services; the local deployment is started if it is meant and not up. */
  public Api started(PrintWriter err) {
    return new Api(url != null ? url : Deployment.ofUser().up(null, err));
  }
}
