/**
 * Decoding users' text files, and suggesting the word that they meant. Read {@link Decoding} first.
 */
package org.remblai.common.text;
