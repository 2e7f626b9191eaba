/** The editor's routes: drafts of a page's truth, and its scan. Read {@link Drafts} first. */
package org.remblai.ingest.draft;
