/**
 * Who may call a service: tokens, OIDC, and the guard against other sites' pages. Read {@link
 * Access} first.
 */
package org.remblai.service.access;
