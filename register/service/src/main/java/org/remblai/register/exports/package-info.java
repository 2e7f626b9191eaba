/** The routes that download records and measurements. Read {@link ExportRoutes} first. */
package org.remblai.register.exports;
