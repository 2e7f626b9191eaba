/**
 * People's decisions on doubtful values, kept apart from the predictions that they correct. Read
 * {@link PageHistory} first.
 */
package org.remblai.register.review;
