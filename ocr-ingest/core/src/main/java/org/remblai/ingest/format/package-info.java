/** A reader for each OCR format. All give the same page model. Read {@link OcrFormat} first. */
package org.remblai.ingest.format;
