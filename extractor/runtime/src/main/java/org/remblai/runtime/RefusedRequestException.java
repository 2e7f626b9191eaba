package org.remblai.runtime;

/** A request that the runtime will not serve, with the HTTP status that says so. */
final class RefusedRequestException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  RefusedRequestException(int status, String message) {
    super(message);
    this.status = status;
  }

  int status() {
    return status;
  }
}
