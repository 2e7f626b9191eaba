/** JSON as Remblai stores and sends it. Read {@link Json} first. */
package org.remblai.common.json;
