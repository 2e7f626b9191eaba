package org.remblai.ingest.source;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Remembers which pages each file of a watched folder gave, to tell when one has gone. */
public final class FolderPages {
  /** How long a page must stay away, since editors and copies replace a file in two steps. */
  public static final Duration GRACE = Duration.ofSeconds(10);

  /**
   * Pages whose files are gone.
   *
   * @param renamed the new id of each whose text has meanwhile come under exactly one other
   */
  public record Gone(List<String> pages, Map<String, String> renamed) {}

  private record Known(@Nullable String text, Instant firstSeen) {}

  private final Map<String, Set<String>> idsByFile = new HashMap<>();
  private final Map<String, Known> known = new HashMap<>();
  private final Map<String, Instant> missingSince = new TreeMap<>();

  /**
   * Takes all that a file has just given. One that is refused still stands for its earlier pages.
   */
  void gave(String file, Map<String, @Nullable String> textDigests, Instant now) {
    Set<String> ids = idsByFile.computeIfAbsent(file, unused -> new HashSet<>());
    if (!textDigests.containsValue(null)) {
      ids.forEach(id -> missingSince.put(id, now));
      ids.clear();
    }
    textDigests.forEach(
        (id, text) -> {
          Known before = known.get(id);
          ids.add(id);
          known.put(id, new Known(text, before == null ? now : before.firstSeen()));
          missingSince.remove(id);
        });
  }

  /** Notes which files are there now. */
  void present(Set<String> files, Instant now) {
    for (String file : List.copyOf(idsByFile.keySet())) {
      if (!files.contains(file)) {
        requireNonNull(idsByFile.remove(file)).forEach(id -> missingSince.put(id, now));
      }
    }
  }

  /** None while the folder has no file at all, as when its disk is not mounted. */
  Gone gone(Instant now) {
    if (missingSince.isEmpty() || idsByFile.isEmpty()) {
      return new Gone(List.of(), Map.of());
    }
    Set<String> present =
        idsByFile.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
    missingSince.keySet().removeAll(present);
    List<String> gone =
        missingSince.entrySet().stream()
            .filter(page -> !page.getValue().plus(GRACE).isAfter(now))
            .map(Map.Entry::getKey)
            .toList();
    Map<String, String> renamed = new TreeMap<>();
    if (!gone.isEmpty()) {
      Map<String, List<String>> goneByText = byText(gone);
      Map<String, List<String>> presentByText = byText(present);
      goneByText.forEach(
          (text, olds) -> {
            Instant since = requireNonNull(known.get(olds.get(0))).firstSeen();
            List<String> twins =
                presentByText.getOrDefault(text, List.of()).stream()
                    .filter(id -> requireNonNull(known.get(id)).firstSeen().isAfter(since))
                    .toList();
            if (olds.size() == 1 && twins.size() == 1) {
              renamed.put(olds.get(0), twins.get(0));
            }
          });
    }
    return new Gone(gone, renamed);
  }

  void forget(Gone gone) {
    gone.pages().forEach(known::remove);
    gone.pages().forEach(missingSince::remove);
  }

  private Map<String, List<String>> byText(Collection<String> ids) {
    Map<String, List<String>> groups = new HashMap<>();
    for (String id : ids) {
      String text = requireNonNull(known.get(id)).text();
      if (text != null) {
        groups.computeIfAbsent(text, unused -> new ArrayList<>()).add(id);
      }
    }
    return groups;
  }
}
