package org.remblai.common.home;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;

/** The local deployment's folder, through which it and the command line learn of each other. */
public record LocalFolder(Path path) {

  /**
   * Where a running deployment is found.
   *
   * @param url null while it starts
   * @param kafka null while it starts
   */
  public record Address(long pid, @Nullable String url, @Nullable String kafka) {}

  // The lock lies on two bytes: one decides who runs, and the other answers those who ask. Asking
  // takes a lock for an instant, and must not make a starting deployment think it has a twin.
  private static final int OWNED = 0;
  private static final int ALIVE = 1;

  public static LocalFolder ofUser() {
    return new LocalFolder(Home.folder().resolve("local"));
  }

  public Path log() {
    return path.resolve("remblai.log");
  }

  /** Holds the sentence that says why the last start failed. */
  public Path failure() {
    return path.resolve("failure.txt");
  }

  /** Takes the folder for this process until the channel closes, or the process ends in any way. */
  public FileChannel claim() throws IOException {
    Files.createDirectories(path);
    FileChannel channel =
        FileChannel.open(lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (channel.tryLock(OWNED, 1, false) == null) {
      channel.close();
      throw new BadInputException(
          path + ": a deployment already runs here; stop it with `remblai down`");
    }
    publish(new Address(ProcessHandle.current().pid(), null, null));
    channel.lock(ALIVE, 1, false);
    return channel;
  }

  public void publish(Address address) throws IOException {
    Path draft = Files.write(path.resolve("address.new"), Json.bytes(address));
    Files.move(draft, path.resolve("address.json"), StandardCopyOption.ATOMIC_MOVE);
  }

  /** The deployment that holds the folder now. Only another process may ask. */
  public Optional<Address> running() {
    if (!Files.exists(lock())) {
      return Optional.empty();
    }
    try (FileChannel channel = FileChannel.open(lock(), StandardOpenOption.READ);
        FileLock free = channel.tryLock(ALIVE, 1, true)) {
      return free != null
          ? Optional.empty()
          : Optional.of(Json.read(Files.readAllBytes(path.resolve("address.json")), Address.class));
    } catch (IOException e) {
      throw BadInputException.of(path, e);
    }
  }

  private Path lock() {
    return path.resolve("lock");
  }
}
