/**
 * The two kinds of failure that reach a user: input that will never do, and a server that does not
 * answer now. Read {@link BadInputException} first.
 */
package org.remblai.common.failure;
