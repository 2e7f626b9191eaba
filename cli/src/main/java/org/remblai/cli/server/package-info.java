/**
 * How a command reaches the services: their address, their routes, and the local deployment's
 * process. Read {@link Api} first.
 */
package org.remblai.cli.server;
