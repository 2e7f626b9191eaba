package org.remblai.common.home;

/** The bytes that one kind of stored thing takes, or that pruning it has freed. */
public record DiskUse(String what, long bytes) {}
