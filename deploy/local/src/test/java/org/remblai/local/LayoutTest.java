package org.remblai.local;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.remblai.testing.Checkout;

/**
 * The rules of docs/architecture.md that concern packages. Those of modules are in the root pom.
 */
class LayoutTest {
  private static final Pattern MODULE = Pattern.compile("<module>(?!bench)(.+)</module>");
  private static final Pattern LINK = Pattern.compile("\\{@link[\\s*]+([A-Z]\\w*)");

  @Test
  void packagesFormNoCycle() throws IOException {
    List<Path> classes =
        modules().stream().map(module -> module.resolve("target/classes")).toList();

    slices()
        .matching("org.remblai.(**)")
        .should()
        .beFreeOfCycles()
        .check(new ClassFileImporter().importPaths(classes));
  }

  @Test
  void noClassNameStandsForTwoThings() throws IOException {
    Set<String> seen = new HashSet<>();
    List<String> repeated =
        sources().stream()
            .map(file -> file.getFileName().toString())
            .filter(name -> !seen.add(name))
            .distinct()
            .toList();

    assertThat(repeated).containsExactly("package-info.java");
  }

  @Test
  void eachPackageSaysWhatItDoesAndWhereToBegin() throws IOException {
    for (Path folder : sources().stream().map(Path::getParent).distinct().toList()) {
      Path info = folder.resolve("package-info.java");
      assertThat(info).exists();
      LINK.matcher(Files.readString(info))
          .results()
          .limit(1)
          .forEach(
              link ->
                  assertThat(folder.resolve(link.group(1) + ".java"))
                      .as("named in %s", info)
                      .exists());
    }
  }

  private static List<Path> modules() throws IOException {
    return MODULE
        .matcher(Files.readString(Checkout.file("pom.xml")))
        .results()
        .map(module -> Checkout.file(module.group(1)))
        .toList();
  }

  private static List<Path> sources() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path module : modules()) {
      try (Stream<Path> files = Files.walk(module.resolve("src/main/java"))) {
        files.filter(Files::isRegularFile).forEach(sources::add);
      }
    }
    return sources;
  }
}
