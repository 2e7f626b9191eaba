/**
 * Writes a first task, with its schema and prompt, from some truth or a list of fields. Read {@link
 * Starter} first.
 */
package org.remblai.extractor.starter;
