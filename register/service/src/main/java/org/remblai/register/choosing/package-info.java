/**
 * Ranks the systems of a collection, and slices a measurement, from the page results that the
 * register keeps. Start at {@link org.remblai.register.choosing.Comparisons}.
 */
package org.remblai.register.choosing;
