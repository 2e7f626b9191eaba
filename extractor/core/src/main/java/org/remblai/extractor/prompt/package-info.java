/** Builds a task's questions to a model, and checks the replies. Read {@link Prompting} first. */
package org.remblai.extractor.prompt;
