/** A page as the tagger reads it: its {@link Tokens}, and the {@link Cells} in which they stand. */
package org.remblai.extractor.tagger.token;
