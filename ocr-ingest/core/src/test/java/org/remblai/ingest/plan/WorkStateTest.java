package org.remblai.ingest.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.remblai.common.outcome.PageState;

class WorkStateTest {
  @ParameterizedTest
  @EnumSource(PageState.class)
  void anEndedPageIsStoredUnderTheNameOfItsOutcome(PageState outcome) {
    assertThat(WorkState.ended(outcome)).hasToString(outcome.toString());
  }
}
