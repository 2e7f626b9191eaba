/**
 * SQL for the tables that grow with the pages. {@link org.remblai.service.sql.Sql} runs the
 * statements, and {@link org.remblai.service.sql.RowMapping} says how rows and records correspond.
 */
package org.remblai.service.sql;
