/**
 * Brings extracted values to the terms of an authorised list. Read {@link
 * org.remblai.extractor.terms.Vocabularies} first.
 */
package org.remblai.extractor.terms;
