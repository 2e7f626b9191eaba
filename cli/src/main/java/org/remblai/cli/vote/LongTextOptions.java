package org.remblai.cli.vote;

import java.io.PrintWriter;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.MeaningComparison;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.meaning.EmbeddingModel;
import org.remblai.aligner.voting.Consensus;
import org.remblai.aligner.voting.LongTextVote;
import org.remblai.cli.extract.ModelOption;
import org.remblai.common.failure.BadInputException;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.Model;
import org.remblai.extractor.panel.Arbiter;
import picocli.CommandLine.Option;

/** The options that choose another vote for long texts, and the model that it holds open. */
final class LongTextOptions implements AutoCloseable {
  @Option(names = "--clusters", description = "Vote on long texts by clusters of their embeddings.")
  boolean clusters;

  @Option(
      names = "--arbiter",
      paramLabel = "MODEL",
      description = "Have a language model choose among the proposals for a long text.")
  @Nullable String arbiter;

  private @Nullable Model model;
  private final AtomicInteger unanswered = new AtomicInteger();

  void check(boolean calibrated) {
    if (clusters && arbiter != null) {
      throw new BadInputException("--clusters and --arbiter are two ways to vote; keep one");
    }
    if (calibrated && (clusters || arbiter != null)) {
      throw new BadInputException(
          "a calibration knows nothing of --clusters or --arbiter; leave out one or the other");
    }
  }

  /** What becomes of each page's consensus. */
  UnaryOperator<Consensus> revision(int panel, PrintWriter err) {
    if (!clusters && arbiter == null) {
      return UnaryOperator.identity();
    }
    LongTextVote.Chooser choice =
        arbiter == null
            ? LongTextVote.byClusters(
                new MeaningComparison(Normalising.DEFAULT, EmbeddingModel.BUILT_IN))
            : byArbiter(arbiter, err);
    return plain -> LongTextVote.revise(plain, panel, choice);
  }

  Optional<String> warning() {
    return Optional.of(unanswered.get())
        .filter(count -> count > 0)
        .map(count -> "texts that keep the plain vote, as the arbiter chose nothing: " + count);
  }

  private LongTextVote.Chooser byArbiter(String name, PrintWriter err) {
    model = ModelOption.open(name, null, err);
    if (!(model instanceof LanguageModel asked) || asked.isNone()) {
      throw new BadInputException("--arbiter " + name + ": not a language model; give one");
    }
    Arbiter judge = new Arbiter(asked);
    return proposals -> {
      OptionalInt chosen = judge.among(proposals);
      unanswered.addAndGet(chosen.isEmpty() ? 1 : 0);
      return chosen;
    };
  }

  @Override
  public void close() {
    if (model != null) {
      model.close();
    }
  }
}
