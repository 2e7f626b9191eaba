/**
 * Pairs two lists, neither of which is a truth: two inventories, or terms and an authorised list.
 * Read {@link org.remblai.aligner.inventory.ListMatcher} first.
 */
package org.remblai.aligner.inventory;
