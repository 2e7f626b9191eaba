/**
 * Reads the signals of a page from its prediction, with the OCR and the schema where they are at
 * hand. Read {@link org.remblai.assessment.signal.SignalReader} first.
 */
package org.remblai.assessment.signal;
