/**
 * Stores what reviewers decide and the queue of each run, and publishes confirmed pages as truth.
 * Read {@link Reviews} first.
 */
package org.remblai.register.reviews;
