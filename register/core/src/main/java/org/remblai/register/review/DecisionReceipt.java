package org.remblai.register.review;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/**
 * The review's progress after a decision.
 *
 * @param seen the decision's own id, which a request to take it back sends
 */
public record DecisionReceipt(@JsonUnwrapped ReviewProgress progress, long seen) {}
