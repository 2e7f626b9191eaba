package org.remblai.service.retry;

import jakarta.transaction.RollbackException;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;

/** Tells faults that will pass from those that belong to the input. */
public final class Faults {
  /** SQLSTATE classes that blame the data: a bad value, a broken constraint, a limit. */
  private static final Set<String> PERMANENT_SQL = Set.of("22", "23", "54");

  private Faults() {}

  public static boolean passing(Throwable fault) {
    return ExceptionUtils.stream(fault)
        .anyMatch(
            cause ->
                cause instanceof UnreachableException
                    || cause instanceof InterruptedException
                    || cause instanceof TimeoutException
                    || cause instanceof RollbackException
                    || (cause instanceof SQLException sql && !permanent(sql)));
  }

  /** The sentence written for the user if the fault holds one, or else its root cause. */
  public static String describe(Throwable fault) {
    return ExceptionUtils.stream(fault)
        .filter(
            cause -> cause instanceof BadInputException || cause instanceof UnreachableException)
        .findFirst()
        .map(Throwable::getMessage)
        .orElseGet(() -> ExceptionUtils.getRootCauseMessage(fault));
  }

  private static boolean permanent(SQLException fault) {
    String state = fault.getSQLState();
    return state != null && PERMANENT_SQL.stream().anyMatch(state::startsWith);
  }
}
