/**
 * What {@code with: meaning} needs of a model. Read {@link org.remblai.aligner.meaning.Embeddings}
 * first. No model runs here: an {@link org.remblai.aligner.meaning.Embedder.Provider} on the class
 * path brings them.
 */
package org.remblai.aligner.meaning;
