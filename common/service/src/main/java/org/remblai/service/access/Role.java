package org.remblai.service.access;

import java.util.Set;

/** What a caller may do. The label is the role's name at an OIDC provider. */
enum Role {
  READ("remblai-read"),
  WRITE("remblai-write");

  private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS");

  final String label;

  Role(String label) {
    this.label = label;
  }

  /** The method alone decides, so that no route can be left open by oversight. */
  static Role neededFor(String method) {
    return SAFE_METHODS.contains(method) ? READ : WRITE;
  }

  boolean isGrantedBy(Set<String> labels) {
    return labels.contains(label) || labels.contains(WRITE.label);
  }
}
