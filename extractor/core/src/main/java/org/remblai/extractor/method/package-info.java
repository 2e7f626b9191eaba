/**
 * How a task turns a page into data, by whichever strategy it names. This is the way into the
 * extractor. Read {@link Method} first.
 */
package org.remblai.extractor.method;
