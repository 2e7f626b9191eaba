package org.remblai.aligner.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerbsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      It MUST log and SHOULD alert.                   | MUST, SHOULD
      It MUST  NOT log, and must not rest.            | MUST NOT, must not
      It **must** not log.                            | must** not
      The mustard is optional.                        | ""
      It is OPTIONAL.                                 | OPTIONAL
      From 3 May to May 2020.                         | ""
      Il est tenu d’agir et ne peut refuser.          | est tenu d, ne peut
      Peut-être doit-il agir.                         | doit
      """)
  void findsTheLongestFormAsItIsSpelt(String text, String verbs) {
    assertThat(String.join(", ", Verbs.shipped(Verbs.LANGUAGES).in(text))).isEqualTo(verbs);
  }

  @Test
  void aUsersListMayHaveCommentsAndDecomposedAccents() {
    assertThat(
            Verbs.parse("# mine\r\nmu\u0308ssen  # plural\r\n", "v.txt")
                .in("Sie Müssen gehen, must"))
        .containsExactly("Müssen");
  }

  @Test
  void anEmptyListIsRefused() {
    assertThatThrownBy(() -> Verbs.parse("# none\n! peut-être", "v.txt"))
        .hasMessageStartingWith("v.txt: the list holds no verb form");
  }
}
