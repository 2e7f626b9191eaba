package org.remblai.local;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Objects;
import org.remblai.common.failure.BadInputException;

/** Ports on the loopback address. */
final class Loopback {
  static final String HOST = "127.0.0.1";

  private Loopback() {}

  static int freePort() throws IOException {
    return probe(0);
  }

  /** The port that an environment variable names, or else the default; 0 picks a free one. */
  static int port(String variable, int otherwise) {
    String given = Objects.requireNonNullElse(System.getenv(variable), Integer.toString(otherwise));
    try {
      return probe(Integer.parseInt(given));
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          variable + " is \"" + given + "\", which is no port; give a number up to 65535", e);
    } catch (IOException e) {
      throw new BadInputException(
          "port %s on %s is busy or forbidden (%s); free it, or set %s to another"
              .formatted(given, HOST, e.getMessage(), variable),
          e);
    }
  }

  private static int probe(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port));
      return socket.getLocalPort();
    }
  }
}
