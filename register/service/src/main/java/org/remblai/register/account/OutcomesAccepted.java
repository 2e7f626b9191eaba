package org.remblai.register.account;

import java.util.List;
import org.remblai.service.event.Outcome;

/**
 * A CDI event, fired inside the transaction that stores these outcomes of one run.
 *
 * @param outcomes at most one for each page, and each with a result and details; it replaces any
 *     that the run held for that page
 */
public record OutcomesAccepted(String run, List<Outcome> outcomes) {}
