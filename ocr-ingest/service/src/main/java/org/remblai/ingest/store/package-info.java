/** The tables and entities that several parts of ocr-ingest share. Read {@link Tables} first. */
package org.remblai.ingest.store;
