package org.remblai.cli.match;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.inventory.Inventory;
import org.remblai.aligner.inventory.ListMatcher;
import org.remblai.cli.score.Csv;

/** A row for each item of the first list, and then for each of the second that none took. */
final class MatchTable {
  private final Inventory first;
  private final Inventory second;
  private final List<ListMatcher.ItemMatch> choices;
  private final Set<Integer> taken = new HashSet<>();

  MatchTable(Inventory first, Inventory second, List<ListMatcher.ItemMatch> choices) {
    this.first = first;
    this.second = second;
    this.choices = choices;
    for (ListMatcher.ItemMatch choice : choices) {
      if (choice.partner() != null) {
        taken.add(choice.partner().index());
      }
    }
  }

  void write(Writer writer) throws IOException {
    Csv csv =
        new Csv(
            writer,
            Stream.of(
                "status",
                "a_id",
                "a",
                "b_id",
                "b",
                "quality",
                "runner_up_id",
                "runner_up",
                "runner_up_quality"));
    for (int i = 0; i < choices.size(); i++) {
      ListMatcher.ItemMatch choice = choices.get(i);
      String status = choice.partner() == null ? "only_a" : "pair";
      csv.row(
          Stream.of(
                  List.of(status, first.labels().get(i), text(first.items().get(i))),
                  cells(choice.partner()),
                  cells(choice.runnerUp()))
              .flatMap(List::stream));
    }
    for (int i = 0; i < second.items().size(); i++) {
      if (!taken.contains(i)) {
        csv.row(
            Stream.of(
                "only_b",
                "",
                "",
                second.labels().get(i),
                text(second.items().get(i)),
                "",
                "",
                "",
                ""));
      }
    }
    writer.flush();
  }

  String summary() {
    long pairs = choices.stream().filter(choice -> choice.partner() != null).count();
    return "Pairs: %d. Left over: %d of %s, %d of %s."
        .formatted(
            pairs,
            choices.size() - pairs,
            first.source(),
            second.items().size() - taken.size(),
            second.source());
  }

  private List<String> cells(ListMatcher.@Nullable Partner partner) {
    return partner == null
        ? List.of("", "", "")
        : List.of(
            second.labels().get(partner.index()),
            text(second.items().get(partner.index())),
            String.format(Locale.ROOT, "%.3f", partner.quality()));
  }

  private static String text(JsonNode item) {
    return item.isContainerNode()
        ? item.valueStream().map(MatchTable::text).collect(Collectors.joining(" | "))
        : item.isNull() ? "" : item.asText();
  }
}
