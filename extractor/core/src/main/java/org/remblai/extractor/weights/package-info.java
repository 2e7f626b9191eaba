/**
 * Fetches a model's weights from a hub, and converts them for the embedded runtime. Read {@link
 * WeightStore} first.
 */
package org.remblai.extractor.weights;
