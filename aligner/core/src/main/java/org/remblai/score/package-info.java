/**
 * Scoring for Java programs. This is the one package whose classes keep working from release to
 * release. Read {@link Scoring} first.
 */
package org.remblai.score;
