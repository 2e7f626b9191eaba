/**
 * The commands that start, stop and back up the local deployment, and install its models. Read
 * {@link UpCommand} first.
 */
package org.remblai.cli.local;
