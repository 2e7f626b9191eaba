/**
 * The tagger's two learners, which know features only as hashes: a linear-chain conditional random
 * field for sequences ({@link Fitting} learns it, {@link Lattice} decodes it), and a {@link Ranker}
 * for one choice among several.
 */
package org.remblai.extractor.tagger.crf;
