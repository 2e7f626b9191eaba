/**
 * Finds models by name, and speaks to their servers, the embedded one included. Read {@link
 * ModelCatalog} first.
 */
package org.remblai.extractor.client;
