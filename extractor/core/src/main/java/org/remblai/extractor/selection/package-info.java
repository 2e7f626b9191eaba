/**
 * Chooses among tasks, prompts and models on some pages with truth, and measures the choice on the
 * others. Read {@link ModelSelection} first.
 */
package org.remblai.extractor.selection;
