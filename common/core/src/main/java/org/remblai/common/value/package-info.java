/**
 * The one reader of values: what {@link org.remblai.common.value.Amount} or {@link
 * org.remblai.common.value.Day} a piece of text stands for, and which texts are the same {@link
 * org.remblai.common.value.Letters}. {@code of} reads a whole text, as a comparator does, and
 * {@code findAll} searches running text, as extraction and grounding do. They share their rules, so
 * what scoring calls equal, grounding finds and extraction gives.
 */
package org.remblai.common.value;
