/**
 * Finds where the values of a truth are printed, and so gives each token its tag. Read {@link
 * Labelling} first.
 */
package org.remblai.extractor.tagger.labelling;
