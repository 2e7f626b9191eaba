/**
 * What the extraction of a measurement's pages took, in time, tokens and money. Read {@link Cost}
 * first.
 */
package org.remblai.register.cost;
