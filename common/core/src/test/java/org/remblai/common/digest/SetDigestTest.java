package org.remblai.common.digest;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SetDigestTest {
  final SetDigest a = SetDigest.of("a", "1");
  final SetDigest b = SetDigest.of("b", "1");

  /** It is stored. The value is {@code printf 1:a1 | sha256sum}. */
  @Test
  void neverChanges() {
    assertThat(a.toString())
        .isEqualTo("b2f7409493673e284d3db43633d22d33ff21daa340b31fc62ddd5eb18beda6a7");
  }

  @Test
  void aMemberTakenOutLeavesNoTrace() {
    assertThat(SetDigest.EMPTY.minus(b).plus(a).plus(b)).isEqualTo(a);
  }

  @Test
  void tellsWhichMemberHasWhichVersion() {
    assertThat(a.plus(SetDigest.of("b", "2"))).isNotEqualTo(b.plus(SetDigest.of("a", "2")));
    assertThat(SetDigest.of("p1", "12")).isNotEqualTo(SetDigest.of("p11", "2"));
  }
}
