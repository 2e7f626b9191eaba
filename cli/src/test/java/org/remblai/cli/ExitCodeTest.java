package org.remblai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.cli.terminal.ExitCode;

class ExitCodeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          measurements --colection herbal | Unknown option: '--colection'
          cite last                       | Invalid value for ID: 'last' is not a whole number
          review --limit few              | '--limit': 'few' is not a whole number
          """)
  void aMistypedCommandIsToldItsCause(String words, String cause) {
    Invocation mistyped = Invocation.of((Object[]) words.split(" ", -1));

    assertThat(mistyped.exit()).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(mistyped.err()).contains(cause);
  }
}
