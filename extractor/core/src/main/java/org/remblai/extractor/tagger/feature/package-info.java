/**
 * The evidence about each token: its words and shapes, its place on the page, and the amounts and
 * days that it is part of. Read {@link Features} first.
 */
package org.remblai.extractor.tagger.feature;
