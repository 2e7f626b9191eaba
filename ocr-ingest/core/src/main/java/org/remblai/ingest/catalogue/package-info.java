/**
 * Reads METS files and IIIF manifests, which list a volume's pages. Read {@link Catalogue} first.
 */
package org.remblai.ingest.catalogue;
