/**
 * What the routes of all services share: their JSON, their limits and their errors. Read {@link
 * Problems} first.
 */
package org.remblai.service.http;
