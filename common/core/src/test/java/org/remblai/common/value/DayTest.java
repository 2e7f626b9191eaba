package org.remblai.common.value;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DayTest {
  private static final LocalDate DAY = LocalDate.of(2019, 8, 21);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "21/08/2019",
        "21.8.19",
        "8-21-2019",
        "21. 8. 2019",
        "21 08 2019",
        "20190821",
        "21 août 2019",
        "21AUG2019",
        "21-Aug-19",
        "Wednesday, August 21st, 2019",
        "the 21st day of August 2019",
        "21 de agosto de 2019",
        "21. Auguſt 2019",
        "21.VIII.2019",
        "2019年8月21日",
        "2019-08-21T10:30:00.250+02:00",
        "20190821T103000Z",
        "21/08/2019 10h30",
        "21 août 2019 à 9 h 05",
        "21.08.2019, 10.30 Uhr",
        "21.08.2019 10.30",
        "Aug 21, 2019 at 3 p.m.",
        "21/08/19 3:04:05PM",
        "10:30 21/08/2019",
        "Wed Aug 21 10:30:00 CEST 2019"
      })
  void readsADayAloneAndInRunningTextAlike(String printed) {
    assertThat(requireNonNull(Day.of(printed)).settled(null)).contains(DAY);
    assertThat(Day.findAll("No. 12 issued " + printed + ", item 17"))
        .extracting(found -> found.value().in(Day.Order.DMY))
        .containsExactly(DAY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "12, 10, 18",
        "01.02.03.04.05",
        "31/02/2019",
        "21 August 10:30",
        "1 2 30",
        "4.50 12"
      })
  void otherNumbersInRunningTextAreNoDay(String text) {
    assertThat(Day.findAll(text)).isEmpty();
  }

  @Test
  void onlyAnOrderSettlesADayThatReadsBothWays() {
    Day day = requireNonNull(Day.of("03/04/2018"));
    assertThat(day.settled(null)).isEmpty();
    assertThat(day.settled(Day.Order.MDY)).contains(LocalDate.of(2018, 3, 4));
  }

  @Test
  void theDayComesBeforeTheMonthAfterAYearOnlyWhenNothingElseFitsOrItIsAsked() {
    assertThat(requireNonNull(Day.of("2019-21-08")).settled(null)).contains(DAY);
    Day either = requireNonNull(Day.of("2019-03-08"));
    assertThat(either.settled(null)).contains(LocalDate.of(2019, 3, 8));
    assertThat(either.settled(Day.Order.YDM)).contains(LocalDate.of(2019, 8, 3));
  }
}
