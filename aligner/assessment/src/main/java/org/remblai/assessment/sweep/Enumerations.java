package org.remblai.assessment.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Range;

/**
 * Puts clauses together into sentences. An enumeration after a colon belongs to the verb before it,
 * and a list of conditions to the verb after it; an item with a verb of its own stands alone.
 */
final class Enumerations {
  private static final Set<String> CONDITIONS =
      Set.of(
          "if",
          "when",
          "whenever",
          "where",
          "unless",
          "once",
          "provided",
          "si",
          "s",
          "lorsque",
          "lorsqu",
          "quand",
          "dès");
  private static final Pattern IN_CASE =
      Pattern.compile("(?i)in (?:the )?(?:case|event)|en cas|dans les? cas");

  /** Lists nested deeper than this are read as sentences. */
  private static final int DEEPEST = 16;

  /**
   * A sentence of the text.
   *
   * @param verbs none if the sweep passes it over
   * @param lead for an item that is parted from its colon, the clause before that
   */
  record Joined(Range range, @Nullable String section, List<String> verbs, @Nullable Range lead) {
    Joined ledBy(Clause leading) {
      return new Joined(range, section, verbs, leading.range());
    }

    Joined reaching(Clause last, List<String> allVerbs) {
      return new Joined(new Range(range.from(), last.range().to()), section, allVerbs, lead);
    }
  }

  private final String text;
  private final SentenceEnds stops;
  private final List<Clause> clauses;
  private final List<Joined> sentences = new ArrayList<>();

  private Enumerations(String text, SentenceEnds stops, List<Clause> clauses) {
    this.text = text;
    this.stops = stops;
    this.clauses = clauses;
  }

  static List<Joined> join(String text, SentenceEnds stops, List<Clause> clauses) {
    Enumerations enumerations = new Enumerations(text, stops, clauses);
    for (int at = 0; at < clauses.size(); ) {
      at = enumerations.read(at, 0);
    }
    return enumerations.sentences;
  }

  /** Reads a clause with any list that it leads, and returns the index after them. */
  private int read(int at, int depth) {
    Clause clause = clauses.get(at);
    if (clause.paragraph().heading()) {
      // A heading binds nobody, but one that has a verb is shown among what was passed over.
      if (!clause.verbs().isEmpty()) {
        sentences.add(new Joined(clause.range(), clause.paragraph().section(), List.of(), null));
      }
      return at + 1;
    }
    sentences.add(new Joined(clause.range(), clause.paragraph().section(), clause.verbs(), null));
    if (text.charAt(clause.range().to() - 1) != ':' || depth > DEEPEST) {
      return at + 1;
    }
    return clause.verbs().isEmpty() ? conditions(at) : objects(at, depth);
  }

  /** "The server MUST log:", and the items that complete it. */
  private int objects(int lead, int depth) {
    Clause leading = clauses.get(lead);
    boolean joining = true;
    int at = lead + 1;
    while (isItem(at, leading)) {
      Clause item = clauses.get(at);
      int end = endOfItem(at);
      if (!item.verbs().isEmpty()) {
        int own = sentences.size();
        at = read(at, depth + 1);
        sentences.set(own, sentences.get(own).ledBy(leading));
        joining = false;
      } else {
        if (joining) {
          extend(item, leading.verbs());
        } else {
          sentences.add(
              new Joined(
                  item.range(), item.paragraph().section(), leading.verbs(), leading.range()));
        }
        at++;
        // An item's further sentences are taken in only on the way to the next item.
        joining =
            at == end
                || (isItem(end, leading)
                    && clauses.subList(at, end + 1).stream()
                        .allMatch(rest -> rest.verbs().isEmpty()));
        at = joining ? end : at;
      }
      while (at < end) {
        at = read(at, depth + 1);
      }
    }
    return at;
  }

  /** "If:", its conditions, and the main clause that comes with or after the last. */
  private int conditions(int lead) {
    Clause leading = clauses.get(lead);
    int from = leading.range().from();
    boolean conditional =
        CONDITIONS.contains(stops.wordAt(from).toLowerCase(Locale.ROOT))
            || IN_CASE.matcher(text).region(from, leading.range().to()).lookingAt();
    int at = lead + 1;
    // Another colon starts another search, so no clause is passed twice.
    while (isItem(at, leading)
        && clauses.get(at).verbs().isEmpty()
        && text.charAt(clauses.get(at).range().to() - 1) != ':') {
      at++;
    }
    if (!isItem(at, leading) || clauses.get(at).verbs().isEmpty()) {
      return lead + 1;
    }
    Clause main = clauses.get(at);
    boolean last = !isItem(at + 1, leading) || text.charAt(main.range().to() - 1) == ':';
    if (last && (main.item() == null || (conditional && at > lead + 1))) {
      extend(main, main.verbs());
      return text.charAt(main.range().to() - 1) == ':' ? objects(at, DEEPEST) : at + 1;
    }
    return lead + 1;
  }

  /** Whether the clause at this index opens an item of the list that {@code leading} leads. */
  private boolean isItem(int at, Clause leading) {
    if (at >= clauses.size()) {
      return false;
    }
    Clause clause = clauses.get(at);
    Paragraph own = clause.paragraph();
    Paragraph lead = leading.paragraph();
    if (own.heading() || !Objects.equals(own.section(), lead.section())) {
      return false;
    }
    if (clause.item() == null) {
      // With no marker, only a sentence that has not ended shows an item.
      return clause.opensParagraph()
          && text.charAt(clauses.get(at - 1).range().to() - 1) != '.'
          && (Character.isLowerCase(text.charAt(clause.range().from()))
              || text.charAt(clause.range().to() - 1) == ';'
              || text.charAt(clauses.get(at - 1).range().to() - 1) == ';');
    }
    String above = leading.item() == null ? lead.item() : leading.item();
    boolean sibling = clause.item().equals(above) && own.indent() <= lead.indent();
    return !sibling && (above == null || own.indent() >= lead.indent());
  }

  /** The index after the sentences of the item that starts here. */
  private int endOfItem(int at) {
    int end = at + 1;
    Clause item = clauses.get(at);
    while (item.item() != null
        && item.opensParagraph()
        && end < clauses.size()
        && clauses.get(end).item() == null
        && !clauses.get(end).opensParagraph()) {
      end++;
    }
    return end;
  }

  private void extend(Clause clause, List<String> verbs) {
    int last = sentences.size() - 1;
    sentences.set(last, sentences.get(last).reaching(clause, verbs));
  }
}
