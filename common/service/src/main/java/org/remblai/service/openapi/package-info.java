/**
 * Makes the OpenAPI documents say what the routes really take and give. {@link
 * org.remblai.service.openapi.ApiDocument} corrects each operation when a service is built, with
 * schemas that {@link org.remblai.service.openapi.JsonSchemas} derives from the Java types. A new
 * route needs no annotation for this, unless it returns a bare {@code Response}.
 */
package org.remblai.service.openapi;
