/**
 * The fields of a record with the task's rules for each, which extraction and grounding both
 * follow. Read {@link Field} first.
 */
package org.remblai.common.field;
