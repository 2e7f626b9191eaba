package org.remblai.cli.extract;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.terminal.ProgressBar;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.model.DownloadProgress;
import org.remblai.extractor.client.ModelCatalog;
import org.remblai.extractor.client.ReplyCache;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.Model;

/** What {@code --model} names. */
public final class ModelOption {
  public static final String DESCRIPTION =
      "smollm2-135m, smollm2-360m (the default), smollm2-1.7b, a GGUF file (a path, or"
          + " OWNER/REPO/FILE.gguf on the hub), a server (its name in servers.yaml, or URL#MODEL),"
          + " a tagger that `remblai train` wrote, or none for the no-model baseline.";

  private ModelOption() {}

  /** What a method uses when {@code --model} is not given. */
  public static String byDefault(Method method) {
    if (method.needsTagger()) {
      throw new BadInputException(
          "strategy: tagger has no default model; give --model a file that `remblai train` wrote");
    }
    return ModelCatalog.DEFAULT;
  }

  /** Fetches, converts or probes a model, and gives the name by which a catalog knows it. */
  public static String install(String spec, PrintWriter err) {
    try (Bars bars = new Bars(err)) {
      return ModelCatalog.open().install(spec, bars);
    }
  }

  /** Installs and opens a model, with its replies kept in a folder if one is given. */
  public static Model open(String spec, @Nullable Path cache, PrintWriter err) {
    Model model = ModelCatalog.open().model(install(spec, err));
    return cache != null && model instanceof LanguageModel asked
        ? new ReplyCache(asked, cache)
        : model;
  }

  /** A bar for each step. */
  private static final class Bars implements DownloadProgress, AutoCloseable {
    private final PrintWriter err;
    private String step = "";
    private @Nullable ProgressBar bar;

    Bars(PrintWriter err) {
      this.err = err;
    }

    @Override
    public void report(String name, long done, long total) {
      if (bar == null || !step.equals(name)) {
        close();
        step = name;
        bar = new ProgressBar(err, name);
      }
      bar.show(done, total, done / 1_000_000 + " of " + total / 1_000_000 + " MB");
    }

    @Override
    public void close() {
      if (bar != null) {
        bar.close();
      }
    }
  }
}
