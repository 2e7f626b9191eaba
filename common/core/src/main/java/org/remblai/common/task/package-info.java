/**
 * The task file, read into settings that name their place when they are wrong. Read {@link Task}
 * first.
 */
package org.remblai.common.task;
