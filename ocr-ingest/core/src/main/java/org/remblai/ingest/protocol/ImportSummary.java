package org.remblai.ingest.protocol;

import org.remblai.common.digest.SetDigest;

/** Stored predictions. A run names them by their digest. */
public record ImportSummary(SetDigest digest, long documents) {}
