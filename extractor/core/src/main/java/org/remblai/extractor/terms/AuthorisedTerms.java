package org.remblai.extractor.terms;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.inventory.Inventory;
import org.remblai.aligner.inventory.ListMatcher;
import org.remblai.aligner.meaning.Codes;
import org.remblai.aligner.meaning.EmbeddingModel;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;

/** The vocabulary of one field: its terms, and how near a value must come to one. */
final class AuthorisedTerms {
  private static final double THRESHOLD = 0.75;
  private static final int SHOWN = 5;

  private enum With {
    LEVENSHTEIN,
    MEANING
  }

  /** The term that a value stands for, or else why it has none. */
  record Lookup(@Nullable JsonNode term, String reason) {}

  private final Inventory list;
  private final ListMatcher matcher;

  AuthorisedTerms(Task task, Settings field) {
    Settings rule = field.get("vocabulary");
    if (rule.json().isObject()) {
      rule.allow("file", "with", "model", "threshold");
    }
    if (field.get("inherit").text("").equals("heading")) {
      throw rule.complaint(
          "cannot follow a heading from page to page; use rewrite, or `remblai match` on the result");
    }
    Settings file = Task.vocabularyFile(field);
    if (file.text().matches("(?i).*\\.(csv|tsv|xlsx?|ods|jsonl?|ya?ml)")) {
      throw file.complaint("must be plain text with a term a line; save its column as a .txt file");
    }
    list = Inventory.ofLines(file.text(), task.file(file));
    List<String> duplicates = list.duplicates();
    if (!duplicates.isEmpty()) {
      throw file.complaint(
          "has a term on two lines; keep one of each: "
              + duplicates.stream().limit(SHOWN).collect(Collectors.joining("; ")));
    }
    Settings model = rule.get("model");
    With with = rule.get("with").choice(model.present() ? With.MEANING : With.LEVENSHTEIN);
    if (with != With.MEANING && model.present()) {
      throw model.complaint("belongs to with: meaning; remove it");
    }
    matcher =
        ListMatcher.ofTerms(
            with == With.MEANING ? EmbeddingModel.read(model) : null,
            rule.get("threshold").number(0, 1, THRESHOLD));
  }

  List<Lookup> lookUp(List<JsonNode> values) {
    List<ListMatcher.ItemMatch> choices = matcher.match(values, list.items(), true);
    return IntStream.range(0, values.size())
        .mapToObj(i -> lookup(values.get(i).asText(), choices.get(i)))
        .toList();
  }

  private Lookup lookup(String value, ListMatcher.ItemMatch choice) {
    ListMatcher.Partner best = choice.partner();
    ListMatcher.Partner next = choice.runnerUp();
    if (best == null) {
      return none(next == null ? "none is like it" : "the nearest is " + term(next));
    }
    JsonNode term = term(best);
    if (next != null && next.quality() == best.quality() && !term.asText().equals(value)) {
      return none("it is as near to %s as to %s".formatted(term, term(next)));
    }
    // A digit where the term has none is a misread letter; another number is another thing.
    List<String> codes = Codes.in(term.asText());
    if (best.quality() < 1 && !codes.isEmpty() && !codes.equals(Codes.in(value))) {
      return none("the nearest, %s, has another number".formatted(term));
    }
    return new Lookup(term, "");
  }

  private Lookup none(String why) {
    return new Lookup(
        null, "is no term of %s, and stays as printed: %s".formatted(list.source(), why));
  }

  private JsonNode term(ListMatcher.Partner partner) {
    return list.items().get(partner.index());
  }
}
