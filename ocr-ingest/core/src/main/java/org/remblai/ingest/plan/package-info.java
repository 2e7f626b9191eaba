/**
 * What a run should have, and what to send next. {@link org.remblai.ingest.plan.Replanning} decides
 * for each page, and {@link org.remblai.ingest.plan.SendWindow} bounds the work under way.
 */
package org.remblai.ingest.plan;
