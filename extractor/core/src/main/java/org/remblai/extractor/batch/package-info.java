/**
 * Extracts many pages into a file, and resumes where an earlier run stopped. Read {@link Batch}
 * first.
 */
package org.remblai.extractor.batch;
