package org.remblai.register.web;

import jakarta.ws.rs.DefaultValue;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * The query that names a page.
 *
 * @param collection chooses among those of a pooled measurement
 * @param from the first row of its records to show
 */
public record PageQuery(
    @RestQuery @DefaultValue("") String id,
    @RestQuery @Nullable String collection,
    @RestQuery int from) {}
