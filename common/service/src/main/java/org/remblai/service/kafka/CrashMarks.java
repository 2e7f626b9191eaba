package org.remblai.service.kafka;

import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.remblai.common.digest.Sha256;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.home.Home;

/**
 * Notices work that ends the process, which no {@code catch} can. A file stands for each piece of
 * work while it goes on, so one that is found beforehand was left by a process that died at it.
 */
@Singleton
public class CrashMarks {
  private static final Logger LOG = Logger.getLogger(CrashMarks.class);

  /** One crash may have had any cause. */
  private static final int CRASHES_ALLOWED = 1;

  private final Path folder;
  private final Set<Path> open = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean warned = new AtomicBoolean();

  CrashMarks(@ConfigProperty(name = "remblai.crash-marks") Optional<Path> folder) {
    this.folder = folder.orElseGet(() -> Home.folder().resolve("crash-marks"));
  }

  /**
   * Does the work, unless it has ended the process twice.
   *
   * @throws BadInputException in that case; asked once more, it tries again
   */
  public void guard(String key, Runnable work) {
    if (crashes(key) > CRASHES_ALLOWED) {
      erase(mark(key));
      throw new BadInputException(
          "the service's process ended twice while it worked on this page; split the page, or give"
              + " the service more memory and try again with `remblai failures retry`");
    }
    during(key, work);
  }

  /** Does the work, and leaves its mark only if the process dies meanwhile. */
  public void during(String key, Runnable work) {
    Path mark = mark(key);
    open.add(mark);
    try {
      Files.createDirectories(folder);
      Files.write(mark, new byte[1], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      warn(e);
    }
    try {
      work.run();
    } finally {
      erase(mark);
    }
  }

  /** How many processes in a row have died at this work. */
  public long crashes(String key) {
    return mark(key).toFile().length();
  }

  /** A stop that was asked for is no crash. */
  void stop(@Observes ShutdownEvent event) {
    open.forEach(this::erase);
  }

  private Path mark(String key) {
    return folder.resolve(Sha256.ofJson(key));
  }

  private void erase(Path mark) {
    open.remove(mark);
    try {
      Files.deleteIfExists(mark);
    } catch (IOException e) {
      warn(e);
    }
  }

  private void warn(IOException cause) {
    if (!warned.getAndSet(true)) {
      LOG.warnf(
          "A page that ends the process will go unnoticed (%s); set REMBLAI_CRASH_MARKS to a folder that can be written",
          cause);
    }
  }
}
