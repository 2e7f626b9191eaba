/** What the tests of several modules share. Read {@link Checkout} first. */
package org.remblai.testing;
