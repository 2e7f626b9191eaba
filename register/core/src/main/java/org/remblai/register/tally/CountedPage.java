package org.remblai.register.tally;

import org.remblai.common.outcome.PageResult;

/** A page's result at one revision of its collection. */
public record CountedPage(String page, long revision, PageResult result) {}
