/** Opens, pauses and cancels runs, and says how far they have come. Read {@link Runs} first. */
package org.remblai.ingest.run;
