package org.remblai.ingest.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.failure.BadInputException;

class NamesTest {
  @ParameterizedTest
  @ValueSource(strings = {"", " ", "..", "a/b", "a\0b", "a\uD800b"})
  void refusesWhatAUrlOrATableCouldNotHold(String name) {
    assertThatThrownBy(() -> Names.collection(name)).isInstanceOf(BadInputException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Sénat 1931", "𠮷田", "50% o'clock; --x?"})
  void takesAnyPrintableName(String name) {
    assertThat(Names.collection(name)).isEqualTo(name);
  }
}
