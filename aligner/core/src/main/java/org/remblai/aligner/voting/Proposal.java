package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.common.document.FieldPath;

/**
 * A value, and the voters that gave it.
 *
 * @param spelling how most of them wrote it
 * @param pattern see {@link EndingPattern}
 */
record Proposal(ComparedValue value, JsonNode spelling, BitSet voters, String pattern) {
  /**
   * The distinct values of one field. They are in the order that breaks ties: the one nearest to
   * all the others first, then a filled one, then by content.
   */
  static List<Proposal> of(VotedFields form, int field, @Nullable ComparedRecord[] records) {
    VotedFields.Box box = form.boxes().get(field);
    List<ComparedRecord> firsts = new ArrayList<>(2);
    List<BitSet> backers = new ArrayList<>(2);
    for (int voter = 0; voter < records.length; voter++) {
      ComparedRecord record = records[voter];
      if (record != null) {
        int same = 0;
        while (same < firsts.size()
            && !box.same(firsts.get(same).value(field), record.value(field))) {
          same++;
        }
        if (same == firsts.size()) {
          firsts.add(record);
          backers.add(new BitSet());
        }
        backers.get(same).set(voter);
      }
    }
    List<Proposal> proposals = new ArrayList<>(firsts.size());
    for (int i = 0; i < firsts.size(); i++) {
      ComparedValue value = firsts.get(i).value(field);
      JsonNode spelling = usualSpelling(box.field().path(), records, backers.get(i));
      proposals.add(new Proposal(value, spelling, backers.get(i), EndingPattern.pattern(value)));
    }
    return proposals.size() < 2
        ? proposals
        : centralFirst(proposals, form.likeness().fields().get(field).comparison());
  }

  /** By a running majority, which is exact when one spelling has more than half. */
  private static JsonNode usualSpelling(
      FieldPath path, @Nullable ComparedRecord[] records, BitSet voters) {
    JsonNode usual = MissingNode.getInstance();
    int lead = 0;
    for (int voter = voters.length() - 1; voter >= 0; voter = voters.previousSetBit(voter - 1)) {
      JsonNode spelling = path.in(requireNonNull(records[voter]).source());
      lead += spelling.equals(usual) ? 1 : -1;
      if (lead <= 0) {
        usual = spelling;
        lead = -lead;
      }
    }
    return usual;
  }

  private static List<Proposal> centralFirst(List<Proposal> proposals, Comparison likeness) {
    proposals.sort(
        Comparator.<Proposal, Boolean>comparing(proposal -> proposal.value.isEmpty())
            .thenComparingLong(proposal -> proposal.value.fingerprint()));
    double[] nearness = new double[proposals.size()];
    for (int i = 0; i < nearness.length; i++) {
      Proposal one = proposals.get(i);
      nearness[i] += one.voters.cardinality();
      for (int j = 0; j < i && !one.value.isEmpty(); j++) {
        Proposal other = proposals.get(j);
        double quality = likeness.quality(one.value, other.value);
        nearness[i] += quality * other.voters.cardinality();
        nearness[j] += quality * one.voters.cardinality();
      }
    }
    return IntStream.range(0, nearness.length)
        .boxed()
        .sorted(Comparator.comparingLong(i -> -Math.round(nearness[i] / VoterWeights.TIE)))
        .map(proposals::get)
        .toList();
  }
}
