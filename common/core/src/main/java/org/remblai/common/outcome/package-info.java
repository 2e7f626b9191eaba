/**
 * What the services tell each other of one page: a voter's ballot, and what the page adds to a
 * measurement. Read {@link PageResult} first.
 */
package org.remblai.common.outcome;
