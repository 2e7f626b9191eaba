package org.remblai.assessment.embedding;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.remblai.aligner.meaning.Embedder;
import org.remblai.aligner.meaning.EmbeddingModel;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.home.Home;
import org.remblai.common.model.DownloadProgress;
import org.remblai.common.model.HubFile;
import org.remblai.common.model.ModelSources;

/** Opens a configured server, or the built-in model, which it fetches once for all processes. */
public final class Embedders implements Embedder.Provider {
  private static final String REPOSITORY =
      "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
  private static final String REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";
  private static final HubFile WEIGHTS =
      new HubFile(REPOSITORY, REVISION, "model.safetensors", EmbeddingModel.DIGEST);
  private static final HubFile TOKENIZER =
      new HubFile(
          REPOSITORY,
          REVISION,
          "tokenizer.json",
          "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8");

  private final ModelSources sources;

  public Embedders() {
    this(ModelSources.of(Home.folder(), System.getenv()));
  }

  Embedders(ModelSources sources) {
    this.sources = sources;
  }

  @Override
  public Embedder open(EmbeddingModel model) {
    String server = model.server();
    if (server == null) {
      return builtIn();
    }
    return new ServedEmbedder(
        sources
            .servers()
            .named(server)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "the embedding model %s names a server that is not in servers.yaml; add it there"
                            .formatted(model))),
        model.name());
  }

  private Embedder builtIn() {
    Path folder = sources.folder().resolve(EmbeddingModel.SHORT_NAME);
    try {
      return new MiniLm(
          new UnigramTokenizer(fetch(TOKENIZER, folder)), new FloatTensors(fetch(WEIGHTS, folder)));
    } catch (IOException e) {
      throw new BadInputException(
          "%s: the model cannot be stored or read (%s); make room and delete that folder, or set REMBLAI_MODELS to another"
              .formatted(folder, e.getMessage()),
          e);
    }
  }

  private Path fetch(HubFile file, Path folder) throws IOException {
    Path target = folder.resolve(file.path());
    if (Files.exists(target)) {
      return target;
    }
    System.err.printf(
        "Fetching %s of the embedding model (480 MB in all), once, into %s%n", file.path(), folder);
    try (FileChannel lock =
        FileChannel.open(
            Files.createDirectories(folder).resolve("lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      return sources.hub().fetch(file, target, "", DownloadProgress.SILENT);
    }
  }
}
