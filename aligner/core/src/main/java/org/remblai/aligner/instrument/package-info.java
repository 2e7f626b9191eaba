/**
 * The settings that a figure depends on: what the task says, completed from the truth. Read {@link
 * Instrument} first.
 */
package org.remblai.aligner.instrument;
