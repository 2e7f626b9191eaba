/** The events that the services exchange, and their topics. Read {@link Event} first. */
package org.remblai.service.event;
