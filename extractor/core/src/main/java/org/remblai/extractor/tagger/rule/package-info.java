/**
 * What a tagger learns beside its sequence model, in place of rules that a person would write:
 * classes, the order of day and month, how nested items are made up, known values, and what its
 * confidence is worth. {@link LearntRules} holds them all.
 */
package org.remblai.extractor.tagger.rule;
