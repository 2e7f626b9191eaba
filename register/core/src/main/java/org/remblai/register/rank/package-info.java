/**
 * Puts systems in order on one truth, and says which of them cannot be told from the best. Start at
 * {@link org.remblai.register.rank.Ranking}.
 */
package org.remblai.register.rank;
