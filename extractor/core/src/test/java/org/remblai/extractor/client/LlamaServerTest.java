package org.remblai.extractor.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.model.DownloadProgress;
import org.remblai.extractor.model.LanguageModel;

/** The normal path against a real llama-server, named by {@code LLAMA_SERVER} or on the path. */
class LlamaServerTest extends RealServerContract {
  private Process server;
  private LanguageModel model;

  @BeforeAll
  @Timeout(600)
  void start(@TempDir Path home) throws IOException, InterruptedException {
    Optional<Path> program =
        Stream.concat(
                Stream.ofNullable(System.getenv("LLAMA_SERVER")).map(Path::of),
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                    .map(folder -> Path.of(folder, "llama-server")))
            .filter(Files::isExecutable)
            .findFirst();
    RealModel.require(
        program.isPresent(), "llama-server is not on PATH, nor named by LLAMA_SERVER");
    String gguf = RealModel.gguf(home).toString();
    String port;
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = String.valueOf(free.getLocalPort());
    }
    server =
        new ProcessBuilder(
                program.orElseThrow().toString(),
                "-m",
                gguf,
                "-c",
                "512",
                "-np",
                "1",
                "-t",
                "2",
                "--host",
                "127.0.0.1",
                "--port",
                port)
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("server.log").toFile())
            .start();
    ModelCatalog catalog = RealModel.catalog(home);
    while (model == null) {
      try {
        model =
            (LanguageModel)
                catalog.model(catalog.install("http://127.0.0.1:" + port, DownloadProgress.SILENT));
      } catch (UnreachableException e) {
        assertThat(server.waitFor(100, TimeUnit.MILLISECONDS))
            .as(Files.readString(home.resolve("server.log")))
            .isFalse();
      }
    }
  }

  @AfterAll
  void stop() {
    if (server != null) {
      server.destroyForcibly().onExit().join();
    }
  }

  @Override
  LanguageModel model() {
    return model;
  }

  @Test
  void isRecognised() {
    assertThat(model.identity().runtime()).isEqualTo("llama-server");
    assertThat(model.identity().weights()).matches("smollm2-135m.gguf, \\d+ bytes");
  }
}
