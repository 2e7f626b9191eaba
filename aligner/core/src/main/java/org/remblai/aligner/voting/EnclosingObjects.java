package org.remblai.aligner.voting;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;

/**
 * The objects that hold some voted values. It puts those values back in their places, and gives
 * every other key, which nothing compares, the value that the most weight stands behind.
 */
final class EnclosingObjects {
  private static final EnclosingObjects UNCOMPARED = new EnclosingObjects();

  private final Map<String, EnclosingObjects> children = new LinkedHashMap<>();
  private int place = -1;

  private EnclosingObjects() {}

  static EnclosingObjects of(List<FieldPath> paths) {
    EnclosingObjects root = new EnclosingObjects();
    for (int place = 0; place < paths.size(); place++) {
      EnclosingObjects at = root;
      for (String key : paths.get(place).keys()) {
        at = at.children.computeIfAbsent(key, unseen -> new EnclosingObjects());
      }
      at.place = place;
    }
    return root;
  }

  /**
   * The consensus at this level; a missing node where it has nothing.
   *
   * @param voted in the order of the paths
   * @param written what each voter wrote here; null for one that has no say
   */
  JsonNode fill(JsonNode[] voted, @Nullable JsonNode[] written, double[] weights) {
    if (place >= 0) {
      return voted[place];
    }
    if (children.isEmpty() && !mostlyObjects(written, weights)) {
      return heaviest(written, weights, node -> true);
    }
    Set<String> keys = new LinkedHashSet<>();
    for (JsonNode node : written) {
      if (node != null) {
        node.fieldNames().forEachRemaining(keys::add);
      }
    }
    keys.addAll(children.keySet());
    ObjectNode object = Json.object();
    for (String key : keys) {
      EnclosingObjects child = children.getOrDefault(key, UNCOMPARED);
      JsonNode value =
          child.place >= 0 ? voted[child.place] : child.fill(voted, under(key, written), weights);
      if (!value.isMissingNode()) {
        object.set(key, value);
      }
    }
    return object.isEmpty() && !mostlyObjects(written, weights)
        ? heaviest(written, weights, node -> node.isNull() || node.isMissingNode())
        : object;
  }

  private static @Nullable JsonNode[] under(String key, @Nullable JsonNode[] written) {
    @Nullable JsonNode[] below = new JsonNode[written.length];
    for (int voter = 0; voter < written.length; voter++) {
      JsonNode node = written[voter];
      below[voter] = node == null ? null : node.path(key);
    }
    return below;
  }

  private static boolean mostlyObjects(@Nullable JsonNode[] written, double[] weights) {
    double lead = 0;
    for (int voter = 0; voter < written.length; voter++) {
      JsonNode node = written[voter];
      lead += node == null ? 0 : node.isObject() ? weights[voter] : -weights[voter];
    }
    return lead > VoterWeights.TIE;
  }

  private static JsonNode heaviest(
      @Nullable JsonNode[] written, double[] weights, Predicate<JsonNode> eligible) {
    Map<JsonNode, Double> shares = new LinkedHashMap<>();
    for (int voter = 0; voter < written.length; voter++) {
      JsonNode node = written[voter];
      if (node != null && eligible.test(node)) {
        shares.merge(node, weights[voter], Double::sum);
      }
    }
    JsonNode best = MissingNode.getInstance();
    double most = 0;
    for (Map.Entry<JsonNode, Double> share : shares.entrySet()) {
      if (share.getValue() > most + VoterWeights.TIE) {
        best = share.getKey();
        most = share.getValue();
      }
    }
    return best;
  }
}
