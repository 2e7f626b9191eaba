package org.remblai.common.document;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.remblai.common.failure.BadInputException;

/**
 * Pairs the ids of two sets where they differ only as spreadsheets and scripts make them: by lost
 * zeros, as 12 for 0012, or by a file's extension, as 0012.jpg.
 */
public final class PageIds {
  private static final Pattern EXTENSIONS =
      Pattern.compile(
          "(?i)(?<=.)(?:\\.(?:jsonl?|xml|alto|page|hocr|x?html?|txt|md|pdf|csv|tsv|xlsx|gz|jpe?g|jp2|png|tiff?|webp|gif|bmp))+$");
  private static final Pattern LEADING_ZEROS = Pattern.compile("(?<!\\d)0+(?=\\d)");
  private static final Pattern DECIMAL = Pattern.compile("\\d+\\.\\d*0");

  private PageIds() {}

  /**
   * For each of the {@code ids} that is not among the {@code known}, the known id that it stands
   * for, if there is one that no other id has taken.
   *
   * @throws BadInputException if there are several ways to pair them
   */
  public static Map<String, String> pair(Set<String> ids, Set<String> known) {
    if (known.containsAll(ids) || ids.containsAll(known)) {
      return Map.of();
    }
    Map<String, List<String>> knownAlike = byBareId(known);
    Map<String, String> paired = new TreeMap<>();
    byBareId(ids)
        .forEach(
            (bare, ours) -> {
              List<String> theirs = knownAlike.getOrDefault(bare, List.of());
              if (known.containsAll(ours) || ids.containsAll(theirs)) {
                return;
              }
              if (ours.size() > 1 || theirs.size() > 1) {
                throw ambiguous(ours, theirs);
              }
              paired.put(ours.get(0), theirs.get(0));
            });
    return paired;
  }

  static BadInputException ambiguous(List<String> ours, List<String> theirs) {
    return new BadInputException(
        "the ids %s and %s differ only by zeros or an extension, and could pair in several ways; give each page the same id on both sides"
            .formatted(ours, theirs));
  }

  private static Map<String, List<String>> byBareId(Set<String> ids) {
    return ids.stream()
        .sorted()
        .collect(Collectors.groupingBy(PageIds::bare, TreeMap::new, Collectors.toList()));
  }

  /** What is left of an id without its extension and the zeros that may be lost. */
  static String bare(String id) {
    String name = EXTENSIONS.matcher(id).replaceFirst("");
    if (DECIMAL.matcher(name).matches()) {
      name = new BigDecimal(name).stripTrailingZeros().toPlainString();
    }
    return LEADING_ZEROS.matcher(name).replaceAll("");
  }
}
