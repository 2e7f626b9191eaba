package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Jaccard;
import org.remblai.aligner.comparator.Scalars;
import org.remblai.aligner.comparator.Text;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.ScalarOrList;
import org.remblai.common.json.Json;
import org.remblai.common.task.TaskPattern;

/** Cuts the proposals for a value into members, declared fragments or words. */
final class Fragments {
  private final VotedFields.Box box;
  private final List<Proposal> proposals;

  private Fragments(VotedFields.Box box, List<Proposal> proposals) {
    this.box = box;
    this.proposals = proposals;
  }

  /** Null for a value that is voted whole, as all text is without {@code cutText}. */
  static @Nullable FragmentVote of(VotedFields.Box box, List<Proposal> proposals, boolean cutText) {
    if (proposals.size() < 2 || box.sort() == VotedFields.Sort.RECORDS) {
      return null;
    }
    Fragments fragments = new Fragments(box, proposals);
    if (box.sort() == VotedFields.Sort.SET || fragments.mostly(fragments::isList)) {
      return fragments.members(requireNonNull(box.items()));
    }
    if (!cutText || box.sort() != VotedFields.Sort.TEXT) {
      return null;
    }
    for (TaskPattern pattern : box.fragments()) {
      if (fragments.mostly(proposal -> !pattern.findAll(text(proposal)).isEmpty())) {
        return fragments.declared(pattern);
      }
    }
    return fragments.words();
  }

  private boolean isList(Proposal proposal) {
    return box.items() != null && proposal.spelling().isArray();
  }

  /** Whether it holds for at least half of the voters that gave a value. */
  private boolean mostly(Predicate<Proposal> test) {
    int lead = 0;
    for (Proposal proposal : proposals) {
      if (!proposal.value().isEmpty()) {
        lead += (test.test(proposal) ? 1 : -1) * proposal.voters().cardinality();
      }
    }
    return lead >= 0;
  }

  private FragmentVote members(VotedFields items) {
    List<List<ComparedRecord>> lists = new ArrayList<>();
    for (Proposal proposal : proposals) {
      Collection<JsonNode> scalars =
          box.field().comparison() instanceof Jaccard set && !set.keepRepeats()
              ? new LinkedHashSet<>()
              : new ArrayList<>();
      if (box.sort() != VotedFields.Sort.SET) {
        ScalarOrList.forEachItem(proposal.spelling(), scalars::add);
      } else if (!proposal.value().isEmpty()) {
        Scalars.forEach(proposal.spelling(), scalars::add);
      }
      List<ComparedRecord> members =
          items.strict().read(Json.MAPPER.createArrayNode().addAll(scalars));
      members.removeIf(member -> member.value(0).isEmpty());
      lists.add(members);
    }
    List<Clusters.Cluster> clusters = Clusters.of(items.likeness(), lists);
    FragmentVote.Fragment[][] slots = new FragmentVote.Fragment[clusters.size()][proposals.size()];
    for (int slot = 0; slot < slots.length; slot++) {
      FragmentVote.Fragment[] fragments = slots[slot];
      Arrays.fill(fragments, FragmentVote.Fragment.NOTHING);
      for (Proposal same : Proposal.of(items, 0, clusters.get(slot).members)) {
        FragmentVote.Fragment member =
            new FragmentVote.Fragment(same.voters().length(), same.spelling());
        same.voters().stream().forEach(proposal -> fragments[proposal] = member);
      }
    }
    return new FragmentVote(FragmentVote.Basis.MEMBERS, slots);
  }

  /**
   * The fragments are the pattern's outermost groups, and what stands before, between and after.
   */
  private FragmentVote declared(TaskPattern pattern) {
    List<List<String>> cuts = new ArrayList<>();
    for (Proposal proposal : proposals) {
      String text = text(proposal);
      List<String> pieces = new ArrayList<>();
      for (MatchResult match :
          pattern.findAll(text).stream().limit(text.isEmpty() ? 0 : 1).toList()) {
        int at = 0;
        for (int group = 1; group <= match.groupCount(); group++) {
          boolean outermost = match.start(group) >= at;
          pieces.add(outermost ? text.substring(at, match.start(group)) : "");
          pieces.add(outermost ? match.group(group) : "");
          at = outermost ? match.end(group) : at;
        }
        pieces.add(text.substring(at));
      }
      cuts.add(pieces);
    }
    return division(FragmentVote.Basis.DECLARED, cuts);
  }

  private @Nullable FragmentVote words() {
    List<List<String>> cuts = AlignedWords.of(proposals.stream().map(Fragments::text).toList());
    return cuts.isEmpty() ? null : division(FragmentVote.Basis.WORDS, cuts);
  }

  /** Each cut has as many pieces as the others, or none. */
  private FragmentVote division(FragmentVote.Basis basis, List<List<String>> cuts) {
    int count = cuts.stream().mapToInt(List::size).max().orElse(0);
    FragmentVote.Fragment[][] slots = new FragmentVote.Fragment[count][cuts.size()];
    Map<String, FragmentVote.Fragment> read = new HashMap<>();
    for (int proposal = 0; proposal < cuts.size(); proposal++) {
      List<String> pieces = cuts.get(proposal);
      for (int slot = 0; slot < pieces.size(); slot++) {
        slots[slot][proposal] = read.computeIfAbsent(pieces.get(slot), this::fragment);
      }
    }
    return new FragmentVote(basis, slots);
  }

  private FragmentVote.Fragment fragment(String piece) {
    JsonNode text = TextNode.valueOf(piece);
    boolean spaced = !piece.isEmpty() && Character.isWhitespace(piece.charAt(0));
    long content = box.field().comparison().read(text).fingerprint();
    return new FragmentVote.Fragment(ComparedValue.mix(content, spaced ? 1 : 0), text);
  }

  private static String text(Proposal proposal) {
    return proposal.value() instanceof Text && proposal.spelling().isValueNode()
        ? Scalars.text(proposal.spelling()).strip()
        : "";
  }
}
