package org.remblai.register.ledger;

/** The latest revision at which a run settled, and the ledger entry that holds its figures. */
public record Settlement(String run, long revision, long measurement) {}
