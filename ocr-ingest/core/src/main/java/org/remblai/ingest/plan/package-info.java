/** Works out what a run should have for each page, and what it lacks. Read {@link Plan} first. */
package org.remblai.ingest.plan;
