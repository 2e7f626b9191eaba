/**
 * Reading OCR files for any command, and the command that shows how they are read. Read {@link
 * ReadFlags} first.
 */
package org.remblai.cli.read;
