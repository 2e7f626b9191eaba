package org.remblai.assessment.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.statement.Verbs;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.page.Page;
import org.remblai.common.page.Span;
import org.remblai.common.passage.Range;

/**
 * Cuts a document into sentences, and marks those that have a verb of a closed list. It asks no
 * model, is linear in its input, and is safe to share between threads.
 */
public final class Sweep {
  /** Rises whenever the same document and list may give other candidates. */
  public static final int VERSION = 1;

  private static final Verbs SHIPPED = Verbs.shipped(Verbs.LANGUAGES);

  /** A lead is repeated with each item that is parted from it, so only its end is. */
  private static final int LONGEST_LEAD = 500;

  /**
   * A document, swept.
   *
   * @param doubt why the list may not suit it; null when it seems to
   */
  public record Swept(List<Sentence> sentences, @Nullable String doubt) {
    public List<Sentence> candidates() {
      return sentences.stream().filter(Sentence::hasVerb).toList();
    }

    public List<Sentence> passedOver() {
      return sentences.stream().filter(sentence -> !sentence.hasVerb()).toList();
    }
  }

  private final @Nullable Verbs chosen;

  /** With no list, the shipped ones are used, and a text in another language is refused. */
  public Sweep(@Nullable Verbs verbs) {
    chosen = verbs;
  }

  /**
   * Sweeps a document.
   *
   * @throws BadInputException if no list was chosen, and its language has none
   */
  public Swept sweep(Page document) {
    Languages.Guess language = Languages.guess(document.text());
    List<Sentence> sentences = sentences(document);
    if (sentences.isEmpty() || sentences.stream().anyMatch(Sentence::hasVerb)) {
      return new Swept(
          sentences,
          chosen == null && language.unlisted()
              ? "it seems to be in "
                  + language.name()
                  + ", and was swept for English and French verbs only"
              : null);
    }
    if (chosen == null && language.unlisted()) {
      throw new BadInputException(Verbs.noListFor(language.name() + ", which it seems to be in"));
    }
    if (chosen == null) {
      return new Swept(
          sentences,
          language.name() == null
              ? "its language was not recognised, and there are verb lists only for English and French"
              : null);
    }
    return new Swept(
        sentences,
        language.name() == null
            ? null
            : "it has no verb of the list; check that the list is for " + language.name());
  }

  /** Every sentence of a document, in order, whatever its language. */
  public List<Sentence> sentences(Page document) {
    Verbs verbs = Objects.requireNonNullElse(chosen, SHIPPED);
    Prose prose = new Prose(document);
    SentenceEnds stops = new SentenceEnds(prose);
    List<Clause> clauses =
        Outline.of(prose, stops, verbs).parallelStream()
            .flatMap(paragraph -> Clause.split(paragraph, prose.text(), stops, verbs).stream())
            .toList();
    List<Sentence> sentences = new ArrayList<>();
    int sheet = 0;
    for (Enumerations.Joined joined : Enumerations.join(prose.text(), stops, clauses)) {
      Span span = prose.original(joined.range());
      while (sheet + 1 < document.sheets().size()
          && document.sheets().get(sheet + 1).start() <= span.start()) {
        sheet++;
      }
      sentences.add(
          new Sentence(
              prose.quote(span),
              span.start(),
              span.end(),
              joined.verbs(),
              joined.section(),
              sheet + 1,
              prose.furnitureIn(span),
              lead(prose, joined.lead())));
    }
    return sentences;
  }

  private static @Nullable String lead(Prose prose, @Nullable Range lead) {
    return lead == null
        ? null
        : prose.quote(
            prose.original(new Range(Math.max(lead.from(), lead.to() - LONGEST_LEAD), lead.to())));
  }
}
