package org.remblai.common.page;

/** A box on one of a page's sheets, which are numbered from 0. */
public record Zone(int sheet, Box box) {}
