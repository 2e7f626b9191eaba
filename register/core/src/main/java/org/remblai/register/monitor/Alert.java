package org.remblai.register.monitor;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.signal.SignalKind;

/**
 * One change in a stream of pages. Its JSON is public, and stored.
 *
 * @param position that of {@code page}, which raised the alert, from 0 in the order of arrival
 * @param since the position at which the change seems to begin, that of {@code sincePage}
 * @param signal the one that shows the change best; it and the next three are as in {@link
 *     SignalChange}
 * @param examples pages that show the change, the plainest first
 * @param also other signals that changed with it
 */
public record Alert(
    long position,
    String page,
    long since,
    String sincePage,
    SignalKind signal,
    @Nullable String field,
    double before,
    double now,
    String sentence,
    List<String> examples,
    List<SignalChange> also) {

  static Alert of(
      long position,
      String page,
      long since,
      String sincePage,
      List<SignalChange> changes,
      List<String> examples) {
    SignalChange first = changes.get(0);
    String sentence =
        "From page \"%s\" on, %s%s."
            .formatted(
                sincePage,
                first.clause(),
                changes.stream()
                    .filter(other -> other.field() != null && !other.field().equals(first.field()))
                    .findFirst()
                    .map(other -> ", and " + other.clause())
                    .orElse(""));
    return new Alert(
        position,
        page,
        since,
        sincePage,
        first.signal(),
        first.field(),
        first.before(),
        first.now(),
        sentence,
        examples,
        List.copyOf(changes.subList(1, changes.size())));
  }
}
