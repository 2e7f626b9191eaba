/**
 * Document sets: truth and predictions, in the files that people keep them in. Read {@link
 * DocumentSet} first.
 */
package org.remblai.common.document;
