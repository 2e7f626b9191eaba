/**
 * The strategy that sweeps a document for obligations, and has a model classify them. Read {@link
 * StatementsStrategy} first.
 */
package org.remblai.extractor.statements;
