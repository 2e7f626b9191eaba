package org.remblai.register.account;

import java.util.List;

/** Fired in the transaction that takes these pages out of a run, or erases their reports. */
public record OutcomesRemoved(String run, List<String> pages) {}
