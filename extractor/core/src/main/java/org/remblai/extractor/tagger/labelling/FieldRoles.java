package org.remblai.extractor.tagger.labelling;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.remblai.extractor.tagger.rule.Origin;

/**
 * How the fields are to be looked for, by their slots.
 *
 * @param origins of those that an entry need not print
 * @param days those whose truth is an ISO day, however it is printed
 */
public record FieldRoles(Map<Integer, Origin> origins, Set<Integer> days) {
  public static final FieldRoles PLAIN = new FieldRoles(Map.of(), Set.of());

  public Set<Integer> inherited() {
    return origins.keySet().stream().filter(slot -> !isClass(slot)).collect(Collectors.toSet());
  }

  public boolean isClass(int slot) {
    return origins.get(slot) == Origin.CLASS;
  }
}
