package org.remblai.service.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.failure.BadInputException;

class AccessTest {
  static final String READ = "reader-0123456789";
  static final String WRITE = "writer-0123456789";

  @ParameterizedTest
  @ValueSource(
      strings = {"0.0.0.0", "::", "192.0.2.7", "register", "127.0.0.1.example", "notlocalhost"})
  void refusesToBeOpenBeyondLoopback(String host) {
    assertThatThrownBy(() -> access(host, null, null))
        .hasMessageContainingAll(host, "REMBLAI_WRITE_TOKEN");
    assertThat(access(host, READ, WRITE).isOpen()).isFalse();
    assertThat(
            new Access(host, Optional.empty(), Optional.empty(), Optional.of("https://id.example"))
                .isOpen())
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "127.0.1.1", "localhost", "::1"})
  void isOpenOnLoopbackUnlessItHasTokens(String host) {
    assertThat(access(host, null, null).isOpen()).isTrue();
    assertThat(access(host, READ, WRITE).isOpen()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    ",writer-0123456789",
    "reader-0123456789,hunter2",
    "writer-0123456789,writer-0123456789"
  })
  void refusesALoneShortOrSharedTokenWithoutShowingIt(String read, String write) {
    assertThatThrownBy(() -> access("localhost", read, write))
        .isInstanceOf(BadInputException.class)
        .hasMessageNotContaining(write);
  }

  @Test
  void knowsATokenAsABearersOrAsAPassword() {
    Access access = access("localhost", READ, WRITE + "\n");

    assertThat(access.roleOf("Bearer " + READ)).contains(Role.READ);
    assertThat(access.roleOf("bearer " + WRITE)).contains(Role.WRITE);
    assertThat(
            access.roleOf(
                "Basic " + Base64.getEncoder().encodeToString(("é:" + WRITE).getBytes(UTF_8))))
        .contains(Role.WRITE);
    assertThat(Stream.of(null, "", "Bearer", "Bearer " + READ + "0", "Basic ???", READ))
        .allMatch(header -> access.roleOf(header).isEmpty());
  }

  @ParameterizedTest
  @CsvSource({
    ",,false",
    "same-origin,null,false",
    "none,,false",
    ",http://localhost:8470,false",
    "same-site,http://localhost:3000,true",
    "cross-site,http://localhost:8470,true",
    ",http://localhost:3000,true",
    ",null,true"
  })
  void tellsThePagesOfOtherOrigins(String fetchSite, String origin, boolean foreign) {
    assertThat(Origins.isForeign(fetchSite, origin, "localhost:8470")).isEqualTo(foreign);
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8470,false",
    "[::1]:8470,false",
    "127.0.0.1,false",
    "localhost.example:8470,true",
    "'',true"
  })
  void tellsANameThatWasPointedAtLoopback(String authority, boolean rebound) {
    assertThat(Origins.isRebound(authority)).isEqualTo(rebound);
  }

  private static Access access(String host, String read, String write) {
    return new Access(
        host, Optional.ofNullable(read), Optional.ofNullable(write), Optional.empty());
  }
}
