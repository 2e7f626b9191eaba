package org.remblai.cli.server;

import java.nio.file.Path;
import org.remblai.common.failure.BadInputException;

/** The checkout that this command line was built in, as the launcher names it. */
public final class ProductFolder {
  private ProductFolder() {}

  public static Path file(String path) {
    return Path.of(property("remblai.root")).resolve(path);
  }

  static String property(String name) {
    String value = System.getProperty(name);
    if (value == null) {
      throw new BadInputException(
          "the property " + name + " is not set; start the command with ./remblai");
    }
    return value;
  }
}
