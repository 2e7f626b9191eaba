/**
 * The four services in one process, with their own Kafka and PostgreSQL. Read {@link
 * LocalDeployment} first.
 */
package org.remblai.local;
