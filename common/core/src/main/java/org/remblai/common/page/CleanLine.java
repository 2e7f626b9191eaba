package org.remblai.common.page;

import java.util.List;

/**
 * A line of cleaned text. Printed lines that share a broken word make one, so that no line begins
 * in the middle of a word.
 *
 * @param start a {@code String} index into {@link CleanPage#text()}, as is {@code end}
 * @param sheet where it begins, numbered from 0
 * @param opensBlock whether it is the first of a sheet or a block, or follows a blank line
 * @param indent how many white-space characters led it in the original
 * @param boxes those of its printed lines, in order; none for plain text
 */
public record CleanLine(
    int start, int end, int sheet, boolean opensBlock, int indent, List<Box> boxes) {}
