/**
 * The models behind {@code with: meaning}: a BERT encoder in plain Java, and a client of servers.
 * Read {@link org.remblai.assessment.embedding.Embedders} first. Nothing here is loaded until a
 * text needs a vector.
 */
package org.remblai.assessment.embedding;
