package org.remblai.register.tally;

import org.remblai.common.outcome.PageResult;

/**
 * A page's result within a run.
 *
 * @param rank its place from worst to best, as {@link PageResult#rank} gives it
 */
public record PageRow(
    String collection, String run, String page, long revision, double rank, PageResult result) {}
