package org.remblai.common.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigInteger;

/**
 * A digest of named members that is independent of their order and is updated member by member: the
 * sum of their SHA-256 digests modulo 2^256. It tells sets apart; it is no defence against forgery.
 */
public record SetDigest(BigInteger sum) {
  public static final SetDigest EMPTY = new SetDigest(BigInteger.ZERO);
  private static final BigInteger MASK = BigInteger.ONE.shiftLeft(256).subtract(BigInteger.ONE);

  @JsonCreator
  public static SetDigest parse(String hex) {
    return new SetDigest(new BigInteger(hex, 16));
  }

  /** The set that holds only this version of the member {@code id}. */
  public static SetDigest of(String id, String version) {
    byte[] member = (id.length() + ":" + id + version).getBytes(UTF_8);
    return new SetDigest(new BigInteger(1, Sha256.start().digest(member)));
  }

  public SetDigest plus(SetDigest other) {
    return new SetDigest(sum.add(other.sum).and(MASK));
  }

  public SetDigest minus(SetDigest other) {
    return new SetDigest(sum.subtract(other.sum).and(MASK));
  }

  @JsonValue
  @Override
  public String toString() {
    return String.format("%064x", sum);
  }
}
