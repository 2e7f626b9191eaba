/**
 * The voters of a task's panel, and the other signals of confidence that a vote is compared with.
 * Read {@link Panel} first.
 */
package org.remblai.extractor.panel;
