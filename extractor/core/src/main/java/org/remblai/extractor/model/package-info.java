/**
 * What a model is to the rest of the extractor: questions, replies, identity and usage. Read {@link
 * LanguageModel} first.
 */
package org.remblai.extractor.model;
