package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;

/**
 * The proposals for one value, cut into fragments that are voted one by one. Each proposal has one
 * variant in each slot.
 */
final class FragmentVote {
  enum Basis {
    WORDS,
    DECLARED,
    MEMBERS
  }

  /**
   * What a proposal holds in a slot.
   *
   * @param key equal for fragments that the instrument cannot tell apart
   */
  record Fragment(long key, JsonNode content) {
    static final Fragment NOTHING = new Fragment(0, MissingNode.getInstance());
  }

  /**
   * The vote on every slot.
   *
   * @param joined the winning fragments
   * @param share the share of the weakest of them
   * @param shares for each proposal, that of its own weakest fragment
   */
  record Count(JsonNode joined, double share, List<Double> shares) {}

  final Basis basis;

  /** By slot, then by proposal: the first proposal with the same fragment; -1 for one not cut. */
  private final int[][] variants;

  private final @Nullable Fragment[][] fragments;

  /** {@code fragments} is by slot, then by proposal, with null for one that could not be cut. */
  FragmentVote(Basis basis, @Nullable Fragment[][] fragments) {
    this.basis = basis;
    this.fragments = fragments;
    variants = new int[fragments.length][];
    Arrays.setAll(variants, slot -> variants(fragments[slot]));
  }

  /** {@code wholes} is the share of each proposal. */
  Count count(double[] wholes) {
    double[] weakest = new double[wholes.length];
    Arrays.fill(weakest, 1);
    double share = 1;
    List<JsonNode> winners = new ArrayList<>();
    double[] sums = new double[wholes.length];
    for (int slot = 0; slot < variants.length; slot++) {
      int[] variant = variants[slot];
      Arrays.fill(sums, 0);
      for (int p = 0; p < wholes.length; p++) {
        sums[Math.max(0, variant[p])] += variant[p] < 0 ? 0 : wholes[p];
      }
      for (int p = 0; p < wholes.length; p++) {
        weakest[p] = Math.min(weakest[p], variant[p] < 0 ? wholes[p] : sums[variant[p]]);
      }
      int winner = winner(slot, sums);
      share = Math.min(share, sums[winner]);
      JsonNode content = requireNonNull(fragments[slot][winner]).content();
      if (!content.isMissingNode()) {
        winners.add(content);
      }
    }
    return new Count(join(winners), share, Arrays.stream(weakest).boxed().toList());
  }

  /** A member is in unless more weight leaves it out than gives it, in whatever spelling. */
  private int winner(int slot, double[] sums) {
    int best = -1;
    int nothing = -1;
    double given = 0;
    for (int p = 0; p < sums.length; p++) {
      if (variants[slot][p] != p) {
        continue;
      }
      if (basis == Basis.MEMBERS && Fragment.NOTHING.equals(fragments[slot][p])) {
        nothing = p;
      } else {
        given += sums[p];
        best = best < 0 || sums[p] > sums[best] + VoterWeights.TIE ? p : best;
      }
    }
    return nothing >= 0 && sums[nothing] > given + VoterWeights.TIE ? nothing : best;
  }

  private JsonNode join(List<JsonNode> winners) {
    if (basis == Basis.MEMBERS) {
      return Json.MAPPER.createArrayNode().addAll(winners);
    }
    StringBuilder text = new StringBuilder();
    winners.forEach(winner -> text.append(winner.textValue()));
    return TextNode.valueOf(text.toString().strip());
  }

  private static int[] variants(@Nullable Fragment[] slot) {
    int[] variants = new int[slot.length];
    for (int p = 0; p < slot.length; p++) {
      Fragment ours = slot[p];
      variants[p] = -1;
      for (int q = 0; ours != null && variants[p] < 0; q++) {
        Fragment theirs = slot[q];
        variants[p] = theirs != null && theirs.key() == ours.key() ? q : -1;
      }
    }
    return variants;
  }
}
