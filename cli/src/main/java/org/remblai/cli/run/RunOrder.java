package org.remblai.cli.run;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.cli.collection.PageUpload;
import org.remblai.cli.collection.SetUpload;
import org.remblai.cli.extract.ModelOption;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.Words;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Task;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.ModelCatalog;
import org.remblai.ingest.protocol.CollectionSummary;
import org.remblai.ingest.protocol.Names;
import org.remblai.ingest.protocol.Receipt;
import org.remblai.ingest.protocol.RunRequest;
import org.remblai.ingest.protocol.RunStatus;
import org.remblai.ingest.protocol.TruthMode;
import org.remblai.ingest.source.PageSource;
import org.remblai.ingest.source.ReadOptions;
import org.remblai.register.ledger.Entry;
import org.remblai.register.scope.Purpose;

/**
 * A run as the user asks for it: files on this machine, and names.
 *
 * @param model what {@code --model} takes; not used when there is a prediction
 */
record RunOrder(
    Task task,
    Path pages,
    ReadOptions reading,
    @Nullable Path truth,
    String model,
    @Nullable Path prediction,
    String collection,
    @Nullable String system,
    Purpose purpose,
    @Nullable Integer limit) {

  /**
   * Checks all that can be checked here, sends the files, opens the run and waits for its entry.
   */
  Entry place(ServerOption server, PrintWriter err) {
    check();
    RunSets sets = RunSets.open(task, truth, prediction);
    try (SetUpload truthUpload = sets.truth() == null ? null : new SetUpload(sets.truth());
        SetUpload importUpload =
            sets.prediction() == null ? null : new SetUpload(sets.prediction())) {
      sets.check(task, err);
      String name = prediction != null ? PageUpload.nameOf(prediction) : modelName(server, err);
      Api api = server.started(err);
      String onlyPage = sendPages(api, err);
      if (truthUpload != null) {
        truthUpload.pairedWith(onlyPage).asTruth(api, collection, TruthMode.REPLACE, null);
        SetUpload.warnOfStrays(api, collection, err);
      }
      String imported =
          importUpload == null
              ? null
              : importUpload.pairedWith(onlyPage).asImport(api).digest().toString();
      RunRequest request =
          new RunRequest(
              collection,
              task.toJson(),
              imported == null ? name : null,
              imported,
              system == null ? name : system,
              purpose,
              limit);
      return new RunWait(api, api.post("runs", request, RunStatus.class), err).entry();
    }
  }

  private void check() {
    Names.collection(collection);
    if (system != null) {
      Names.system(system);
    }
    if (limit != null && limit < 1) {
      throw new BadInputException("--limit " + limit + " leaves no page; give 1 or more");
    }
    if (!Files.exists(pages)) {
      throw BadInputException.of(pages, new NoSuchFileException(pages.toString()));
    }
    Instrument.check(task.compare());
    if (prediction == null) {
      Method.of(task);
    }
  }

  /** Services elsewhere have their operator's models, and are only told a name. */
  private String modelName(ServerOption server, PrintWriter err) {
    if (!server.local()) {
      return model;
    }
    String name = ModelOption.install(model, err);
    if (name.equals(ModelCatalog.NONE)) {
      Method.of(task).check(LanguageModel.NONE);
    }
    return name;
  }

  /** Gives the id of the page if there was just one. */
  private @Nullable String sendPages(Api api, PrintWriter err) {
    PageUpload upload = new PageUpload(api, collection, err);
    PageSource.local(List.of(pages), reading, upload);
    Receipt receipt = upload.finish();
    if (receipt.taken() == 0) {
      throw new BadInputException(
          pages + ": no page could be read there; give a folder of OCR files");
    }
    err.println(upload.summary());
    long others =
        api.get(Api.route("collections/%s", collection), CollectionSummary.class).pages()
            - receipt.taken()
            - receipt.refused().size();
    if (others > 0) {
      err.println(
          "The run also takes "
              + Words.count(others, "page")
              + " that the collection already held; --collection names another.");
    }
    return upload.onlyPage();
  }
}
