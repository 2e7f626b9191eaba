/** The commands that open a run on the services, and follow it. Read {@link RunCommand} first. */
package org.remblai.cli.run;
