package org.remblai.service.event;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An event about one page of a run. */
public interface PageEvent extends Event {
  Ticket ticket();

  @Override
  default String key() {
    return ticket().key();
  }

  /** The events of each run, in the order in which they came. */
  static <E extends PageEvent> Map<String, List<E>> byRun(List<E> events) {
    return events.stream().collect(Collectors.groupingBy(event -> event.ticket().run()));
  }
}
