/** All that a figure depends on: corpus, truth, instrument and system. Read {@link Scope} first. */
package org.remblai.common.scope;
