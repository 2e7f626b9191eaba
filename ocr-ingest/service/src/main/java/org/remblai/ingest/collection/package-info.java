/**
 * Takes pages into collections, by HTTP and from Kafka, and stores them. Read {@link PageStore}
 * first.
 */
package org.remblai.ingest.collection;
