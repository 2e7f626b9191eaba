package org.remblai.common.document;

import com.fasterxml.jackson.databind.JsonNode;

/** The records of one page, true or predicted. */
public record Document(String id, JsonNode data) {}
