/** Serves the pages on which truth is made. Read {@link EditorPages} first. */
package org.remblai.register.editor;
