package org.remblai.cli.collection;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.Nfc;
import org.remblai.common.failure.BadInputException;

/** Names the document sets on a command line after their files, or as {@code NAME=FILE} says. */
public final class SetNames {
  private static final Pattern NAMED = Pattern.compile("([^=/\\\\]+)=(.+)");

  private SetNames() {}

  /** Each set by its name, in the order given. Two of one name are refused. */
  public static Map<String, Path> of(List<String> arguments) {
    List<Path> unnamed =
        arguments.stream().filter(argument -> named(argument) == null).map(Path::of).toList();
    Map<String, Path> sets = new LinkedHashMap<>();
    for (String argument : arguments) {
      Matcher named = named(argument);
      Path path = Path.of(named == null ? argument : named.group(2));
      String name = Nfc.of(named == null ? name(path, unnamed) : named.group(1));
      Path other = sets.putIfAbsent(name, path);
      if (other != null) {
        throw new BadInputException(
            other.toAbsolutePath().normalize().equals(path.toAbsolutePath().normalize())
                ? path + ": it is given twice; name it once"
                : path + ": another set is called " + name + "; give this one as NAME=FILE");
      }
    }
    return sets;
  }

  private static @Nullable Matcher named(String argument) {
    Matcher named = NAMED.matcher(argument);
    return named.matches() && !Files.exists(Path.of(argument)) ? named : null;
  }

  /** The file's name without its extension, after as many folders as tell it from the others. */
  private static String name(Path path, List<Path> all) {
    for (int depth = 1; ; depth++) {
      int folders = depth;
      String name = tail(path, depth);
      if (depth >= path.toAbsolutePath().getNameCount()
          || all.stream().filter(other -> tail(other, folders).equals(name)).count() == 1) {
        return name;
      }
    }
  }

  private static String tail(Path path, int depth) {
    Path whole = path.toAbsolutePath().normalize();
    int count = whole.getNameCount();
    String tail = count == 0 ? "/" : whole.subpath(Math.max(0, count - depth), count).toString();
    return Files.isDirectory(path) ? tail : tail.replaceFirst("(?<=.)\\.[A-Za-z]+$", "");
  }
}
