/**
 * Optimal matchings and transport plans over a table of weights. Nothing here knows of records.
 * Read {@link Assignment} first.
 */
package org.remblai.aligner.matching;
