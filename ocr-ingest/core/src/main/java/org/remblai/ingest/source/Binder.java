package org.remblai.ingest.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.ingest.format.Content;
import org.remblai.ingest.format.Format;
import org.remblai.ingest.format.Leaf;
import org.remblai.ingest.format.Leaves;
import org.remblai.ingest.format.Limits;

/** Reads items, and binds their sheets into pages with ids and neighbours. */
final class Binder {
  private final ReadOptions options;
  private final Consumer<Reading> out;
  private final Set<String> ids = new HashSet<>();

  /** A value, or why there is none. Only reading is guarded so, never a call to the consumer. */
  private record Attempt<T>(@Nullable T value, @Nullable String refusal) {
    static <T> Attempt<T> of(Content content, IOSupplier<@Nullable T> step) {
      try {
        return new Attempt<>(step.get(), null);
      } catch (BadInputException e) {
        return new Attempt<>(null, e.getMessage());
      } catch (IOException e) {
        return new Attempt<>(null, content.refusal(e).getMessage());
      } catch (UncheckedIOException e) {
        return new Attempt<>(null, content.refusal(requireNonNull(e.getCause())).getMessage());
      }
    }
  }

  Binder(ReadOptions options, Consumer<Reading> out) {
    this.options = options;
    this.out = out;
  }

  static String numbered(String id, int number) {
    String digits = Integer.toString(number);
    return id + "/" + "0".repeat(Math.max(0, 4 - digits.length())) + digits;
  }

  void read(Item item) {
    Entry entry = item.entry();
    if (item instanceof Item.Passed passed) {
      out.accept(new Reading.Note(passed.message()));
    } else if (item instanceof Item.Clash clash) {
      out.accept(new Reading.Refused(entry.id(), clash.message()));
    } else if (entry.is(Format.ZIP)) {
      archive(entry);
    } else {
      Binding binding = Binding.of(entry, options.unit(), this::deliver);
      if (item instanceof Item.Volume volume) {
        volume.notes().forEach(note -> out.accept(new Reading.Note(note)));
        volume.parts().forEach(part -> part(part, binding));
      } else if (item instanceof Item.Single single) {
        file(entry.id(), entry, single.scan(), binding);
      }
      binding.end();
    }
  }

  /** The pages of a.pdf and the files of the folder a meet only here, as both give a/0001. */
  private void deliver(Reading reading) {
    if (reading instanceof Reading.Read read && !ids.add(read.page().id())) {
      String id = read.page().id();
      out.accept(
          new Reading.Refused(id, id + ": two files give a page this id; rename one of them"));
    } else {
      out.accept(reading);
    }
  }

  private void archive(Entry entry) {
    Attempt<Archive> archive = Attempt.of(entry.content(), () -> Archive.open(entry));
    try {
      Attempt<List<Entry>> members =
          archive.value() == null
              ? new Attempt<>(null, archive.refusal())
              : Attempt.of(entry.content(), () -> requireNonNull(archive.value()).entries(options));
      if (members.value() == null) {
        out.accept(new Reading.Refused(entry.id(), requireNonNull(members.refusal())));
      } else {
        new Shelf(members.value(), options, null).items().forEach(this::read);
      }
    } finally {
      IOUtils.closeQuietly(archive.value());
    }
  }

  private void part(Item.Part part, Binding binding) {
    if (part.link() instanceof Link.Local local) {
      file(part.id(), local.entry(), part.image(), binding);
    } else if (part.link() instanceof Link.Remote remote) {
      download(part, remote, binding);
    } else if (part.link() instanceof Link.Broken broken) {
      binding.add(part.id(), new Leaf.Unreadable(broken.message()), null);
    } else {
      binding.skip();
    }
  }

  private void download(Item.Part part, Link.Remote remote, Binding binding) {
    String address = remote.address();
    Content.OnDisk copy;
    try {
      copy = remote.downloads().fetch(address);
    } catch (BadInputException e) {
      binding.add(part.id(), new Leaf.Unreadable(e.getMessage()), null);
      return;
    }
    try {
      Content content = Content.of(address, copy.path(), options.encoding());
      file(part.id(), new Entry(part.id(), address, true, content, options), part.image(), binding);
    } finally {
      IOUtils.closeQuietly(copy);
    }
  }

  private void file(String id, Entry entry, @Nullable String image, Binding binding) {
    Attempt<Leaves> opened = Attempt.of(entry.content(), () -> open(entry));
    Leaves leaves = opened.value();
    if (leaves == null) {
      binding.add(id, new Leaf.Unreadable(requireNonNull(opened.refusal())), null);
      return;
    }
    try {
      sheets(id, entry.content(), leaves, image, binding);
    } finally {
      IOUtils.closeQuietly(leaves);
    }
  }

  private static Leaves open(Entry entry) throws IOException {
    if (entry.kind() instanceof Entry.Unknown unknown) {
      throw new BadInputException(unknown.message());
    }
    Format format = entry.kind() instanceof Entry.Known known ? known.format() : Format.METS;
    return format.open(entry.content());
  }

  /** Only a second sheet tells whether the first is {@code id} or {@code id/0001}. */
  private static void sheets(
      String id, Content content, Leaves leaves, @Nullable String image, Binding binding) {
    Attempt<Leaf> first = Attempt.of(content, leaves::next);
    Attempt<Leaf> next = first.value() == null ? first : Attempt.of(content, leaves::next);
    if (next.refusal() != null) {
      binding.add(id, new Leaf.Unreadable(next.refusal()), null);
    } else if (first.value() == null) {
      String message = content.name() + ": it holds no page; export it again";
      binding.add(id, new Leaf.Unreadable(message), null);
    } else if (next.value() == null) {
      binding.add(id, first.value(), image);
    } else {
      binding.add(numbered(id, 1), first.value(), null);
      int number = 2;
      for (; next.value() != null && number <= Limits.PAGES_IN_FILE; number++) {
        binding.add(numbered(id, number), next.value(), null);
        next = Attempt.of(content, leaves::next);
      }
      String refusal =
          next.value() == null
              ? next.refusal()
              : content.name() + ": it has over " + Limits.PAGES_IN_FILE + " pages; split it";
      if (refusal != null) {
        binding.add(numbered(id, number), new Leaf.Unreadable(refusal), null);
      }
    }
  }
}
