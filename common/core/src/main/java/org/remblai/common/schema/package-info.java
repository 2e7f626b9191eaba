/**
 * A task's JSON Schema: its shape, its validation, and where a page's records are. Read {@link
 * ResultSchema} first.
 */
package org.remblai.common.schema;
