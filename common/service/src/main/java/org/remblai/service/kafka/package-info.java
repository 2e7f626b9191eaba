/**
 * Reading and writing Kafka so that no record is lost, and none holds up the others. Read {@link
 * Inbox} first.
 */
package org.remblai.service.kafka;
