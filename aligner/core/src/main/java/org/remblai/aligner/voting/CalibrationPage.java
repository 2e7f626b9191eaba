package org.remblai.aligner.voting;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A page that a panel can learn from.
 *
 * @param group pages of one group, such as a supplier, are left out together
 * @param ballots by voter, with null for one that failed
 */
public record CalibrationPage(
    String id, String group, JsonNode truth, Map<String, @Nullable JsonNode> ballots) {}
