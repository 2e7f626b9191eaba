package org.remblai.common.model;

import org.jspecify.annotations.Nullable;

/**
 * One file of a model hub, at a fixed revision.
 *
 * @param sha256 what its bytes must come to; null for a small file, of which the hub gives none
 */
public record HubFile(String repository, String revision, String path, @Nullable String sha256) {
  public HubFile sibling(String otherPath) {
    return new HubFile(repository, revision, otherPath, null);
  }
}
