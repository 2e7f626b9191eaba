package org.remblai.register.account;

import java.util.List;

/** Fired in the transaction that takes these pages out of a run. */
public record OutcomesRemoved(String run, List<String> pages) {}
