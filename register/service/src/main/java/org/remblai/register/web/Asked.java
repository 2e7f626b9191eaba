package org.remblai.register.web;

/**
 * The query that names a page.
 *
 * @param collection chooses among those of a pooled measurement
 * @param from the first row of its records to show
 */
public record Asked(@RestQuery @DefaultValue("") String id, @RestQuery @Nullable String collection, @RestQuery int from) {}
