/**
 * The embedded model server: llama.cpp behind the OpenAI-compatible route, in a process of its own.
 * Read {@link ModelServer} first.
 */
package org.remblai.runtime;
