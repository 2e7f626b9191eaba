/**
 * OCR of scans by the Tesseract that is installed. {@link org.remblai.ingest.ocr.ScanOcr} reads
 * their pages on every core and keeps each result, and {@link org.remblai.ingest.ocr.OcrFolder}
 * saves them as hOCR files.
 */
package org.remblai.ingest.ocr;
