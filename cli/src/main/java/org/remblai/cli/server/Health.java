package org.remblai.cli.server;

import java.util.List;
import java.util.stream.Collectors;
import org.remblai.common.failure.UnreachableException;

/** What the services say of the servers that they need. */
public record Health(List<Check> checks) {
  public Health {
    checks = List.copyOf(checks);
  }

  /** One of a service's readiness checks. */
  public record Check(String name, String status) {
    public boolean up() {
      return status.equals("UP");
    }

    /** What was checked, in the manual's word. */
    public String part() {
      return name.startsWith("Database") ? "database" : name.startsWith("Kafka") ? "broker" : "";
    }
  }

  /** The checks of the database and of the broker. */
  public List<Check> servers() {
    return checks.stream().filter(check -> !check.part().isEmpty()).toList();
  }

  public boolean up() {
    return servers().stream().allMatch(Check::up);
  }

  /** Names the servers that do not answer, if any. */
  public void require(String remedy) {
    if (!up()) {
      throw new UnreachableException(
          servers().stream()
              .filter(check -> !check.up())
              .map(Check::part)
              .collect(
                  Collectors.joining(
                      " or their ", "the services run, but cannot reach their ", "; " + remedy)));
    }
  }
}
