/** Digests of data, and of sets that change one member at a time. Read {@link SetDigest} first. */
package org.remblai.common.digest;
