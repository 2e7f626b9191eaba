import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.set.SetScorer;
import org.remblai.assessment.estimate.Estimator;
import org.remblai.assessment.estimate.PageWithTruth;
import org.remblai.assessment.estimate.QualityModel;
import org.remblai.assessment.estimate.SignalTotals;
import org.remblai.assessment.report.PageAssessor;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.Prediction;
import org.remblai.assessment.signal.SignalReader;
import org.remblai.cli.read.ReadFlags;
import org.remblai.cli.read.TaskPages;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.RawDocument;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Estimate;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.measure.Totals;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.outcome.PageState;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.register.monitor.Alert;
import org.remblai.register.monitor.Monitor;
import picocli.CommandLine;

/**
 * The seeded draws of quality.py, which are too many to be a process each. They call what
 * `score --estimate` and `monitor` call. The argument is a file that lists the jobs, and each job
 * prints rows of a Markdown table.
 */
class QualityDraws {
  static final int DRAWS = 1_000;
  static final int STREAMS = 200;
  static final int PATIENCE = 100;

  /** A page's report, with the OCR that it was made from. */
  record Assessed(String id, PageReport report, Page page) {
    PageResult result() {
      return report.result();
    }
  }

  static class Defaults {
    @CommandLine.Mixin ReadFlags reading;
  }

  static final Map<String, Map<String, Page[]>> OCR = new HashMap<>();

  public static void main(String[] args) throws Exception {
    for (JsonNode job : Json.MAPPER.readTree(Path.of(args[0]).toFile())) {
      switch (job.path("job").asText()) {
        case "estimate" -> estimate(job);
        case "fault" -> fault(job);
        case "healthy" -> healthy(job);
        default -> cost(job);
      }
    }
  }

  static void estimate(JsonNode job) {
    List<Assessed> pages = assess(job);
    SignalTotals all = new SignalTotals();
    pages.forEach(page -> all.add(page.result().signals()));
    double truth = plain(pages).value();
    for (int size : new int[] {10, 20}) {
      List<String> cells = new ArrayList<>();
      for (boolean shuffled : new boolean[] {false, true}) {
        Random random = new Random(size);
        int held = 0;
        int plainHeld = 0;
        double width = 0;
        double plainWidth = 0;
        double correlation = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
          List<Assessed> order = shuffle(pages, random);
          List<Assessed> signals = shuffled ? shuffle(pages, random) : order;
          List<PageWithTruth> sample = new ArrayList<>();
          for (int i = 0; i < size; i++) {
            Assessed page = order.get(i);
            sample.add(
                new PageWithTruth(
                    page.id(), page.result().softF1(), signals.get(i).result().signals()));
          }
          Estimate estimate = Estimator.estimate(all, sample);
          Interval ours = estimate.softF1().interval();
          Interval theirs = plain(order.subList(0, size), pages.size()).interval();
          held += holds(ours, truth);
          plainHeld += holds(theirs, truth);
          width += ours == null ? 0 : ours.high() - ours.low();
          plainWidth += theirs == null ? 0 : theirs.high() - theirs.low();
          correlation += correlation(QualityModel.fit(all, sample), order.subList(size, order.size()));
        }
        if (!shuffled) {
          cells.add(format("±%.3f, %.1f%%", plainWidth / DRAWS / 2, 100.0 * plainHeld / DRAWS));
          cells.add(format("%.2f", correlation / DRAWS));
        }
        cells.add(format("%.2f, %.1f%%", width / plainWidth, 100.0 * held / DRAWS));
      }
      row(job, format("%.3f", truth), size, cells.get(0), cells.get(2), cells.get(3), cells.get(1));
    }
  }

  /** Healthy pages in random order, and then others of the faulty set. */
  static void fault(JsonNode job) {
    List<Assessed> healthy = assess(job.path("healthy"));
    List<Assessed> faulty = assess(job.path("faulty"));
    int before = job.path("before").asInt();
    Random random = new Random(1);
    int[] delays = new int[STREAMS];
    Map<String, Integer> told = new TreeMap<>();
    for (int stream = 0; stream < STREAMS; stream++) {
      Monitor monitor = new Monitor();
      List<Assessed> first = shuffle(healthy, random).subList(0, before);
      first.forEach(page -> monitor.watch(page.id(), withoutTruth(page)));
      List<String> seen = first.stream().map(Assessed::id).toList();
      List<Assessed> then = shuffle(faulty, random);
      then.sort((a, b) -> Boolean.compare(seen.contains(a.id()), seen.contains(b.id())));
      delays[stream] = PATIENCE + 1;
      for (int i = 0; i < PATIENCE; i++) {
        Assessed page = then.get(i % then.size());
        Optional<Alert> alert = monitor.watch(page.id(), withoutTruth(page));
        if (alert.isPresent()) {
          delays[stream] = i + 1;
          String field = alert.get().field();
          told.merge("`" + alert.get().signal() + "`" + (field == null ? "" : " of `" + field + "`"), 1, Integer::sum);
          break;
        }
      }
    }
    Arrays.sort(delays);
    row(
        job,
        format("%.2f to %.2f", plain(healthy).value(), plain(faulty).value()),
        delay(delays[STREAMS / 2]),
        delay(delays[STREAMS - 1]),
        format("%.1f%%", 100.0 * Arrays.stream(delays).filter(d -> d <= 25).count() / STREAMS),
        told.isEmpty() ? "" : Collections.max(told.entrySet(), Map.Entry.comparingByValue()).getKey());
  }

  /** Pages drawn at random with replacement, in short streams and in long ones. */
  static void healthy(JsonNode job) {
    List<PageResult> pages = assess(job).stream().map(QualityDraws::withoutTruth).toList();
    Random random = new Random(1);
    List<Object> alerts = new ArrayList<>();
    for (int length : new int[] {200, 5_000}) {
      int count = 0;
      for (int stream = 0; stream < 100_000 / length; stream++) {
        Monitor monitor = new Monitor();
        for (int i = 0; i < length; i++) {
          count += monitor.watch("", pages.get(random.nextInt(pages.size()))).isPresent() ? 1 : 0;
        }
      }
      alerts.add(count);
    }
    row(job, alerts.toArray());
  }

  /** CPU time of the signals, of writing them once and reading them twice, and of the tests. */
  static void cost(JsonNode job) {
    List<Assessed> pages = assess(job);
    SignalReader reader = new SignalReader(task(job));
    Random random = new Random(1);
    Monitor monitor = new Monitor();
    List<Integer> sizes = new ArrayList<>();
    long[] nanoseconds = new long[3];
    int count = 20_000;
    for (int i = -count / 2; i < count; i++) {
      Assessed page = pages.get(random.nextInt(pages.size()));
      PageReport report = page.report();
      long start = cpu();
      Object signals =
          reader.read(report.data(), report.records(), report.confidence(), null, report.located(), page.page());
      long read = cpu();
      byte[] json = Json.bytes(signals);
      Json.read(json, signals.getClass());
      Json.read(json, signals.getClass());
      long sent = cpu();
      monitor.watch(page.id(), withoutTruth(page));
      if (i >= 0) {
        nanoseconds[0] += read - start;
        nanoseconds[1] += sent - read;
        nanoseconds[2] += cpu() - sent;
      }
      if (monitor.pages() == 1_000 || i == count - 1) {
        sizes.add(Json.bytes(monitor).length / 1000);
      }
    }
    row(job, nanoseconds[0] / count / 1000, nanoseconds[1] / count / 1000, nanoseconds[2] / count / 1000, sizes.get(0), sizes.get(1));
  }

  /** The pages of a job's prediction that were not learnt from. */
  static List<Assessed> assess(JsonNode job) {
    Task task = task(job);
    DocumentSet truth = DocumentSet.open(Path.of(job.path("truth").asText()));
    DocumentSet predictions = DocumentSet.open(Path.of(job.path("prediction").asText()));
    Map<String, JsonNode> truths = new HashMap<>();
    truth.forEach(document -> truths.put(document.id(), document.data()));
    Instrument instrument = SetScorer.instrument(task, truth, List.of(predictions));
    PageAssessor assessor = new PageAssessor(task, instrument);
    Map<String, Page[]> ocr = OCR.computeIfAbsent(job.path("pages").asText(), path -> read(path, task));
    List<Assessed> pages = new ArrayList<>();
    try (DocumentSet.Cursor cursor = predictions.cursor()) {
      for (RawDocument line = cursor.next(); line != null; line = cursor.next()) {
        Page[] page = ocr.getOrDefault(line.id(), new Page[2]);
        PageReport report =
            assessor.assess(page[0], page[1], truths.get(line.id()), Prediction.imported(line.parse()));
        if (report.result().state() != PageState.LEARNT && truths.containsKey(line.id())) {
          pages.add(new Assessed(line.id(), report, page[0]));
        }
      }
    }
    return pages;
  }

  static Map<String, Page[]> read(String path, Task task) {
    Map<String, Page[]> pages = new HashMap<>();
    if (!path.isEmpty()) {
      TaskPages.read(
          List.of(Path.of(path)),
          CommandLine.populateCommand(new Defaults()).reading,
          task,
          new PrintWriter(System.err, true),
          (page, next) -> pages.put(page.id(), new Page[] {page, next}));
    }
    return pages;
  }

  static Task task(JsonNode job) {
    return Task.read(Path.of(job.path("task").asText()));
  }

  static PageResult withoutTruth(Assessed page) {
    PageResult result = page.result();
    PageState state = result.signals() == null ? PageState.FAILED : PageState.WITHOUT_TRUTH;
    return new PageResult(state, null, null, List.of(), null, result.signals());
  }

  static Measure plain(List<Assessed> pages) {
    return plain(pages, pages.size());
  }

  /** The sample's own figure, with the interval that `score` gives it. */
  static Measure plain(List<Assessed> sample, int population) {
    Totals totals = new Totals();
    sample.forEach(page -> totals.add(new PageMetrics(Map.of("soft_f1", page.result().softF1()), Map.of())));
    OptionalLong known = 10 * sample.size() > population ? OptionalLong.of(population) : OptionalLong.empty();
    return totals.figures(known).metrics().get("soft_f1");
  }

  /** Pearson's, between expected and true quality; 0 when the expected one does not vary. */
  static double correlation(QualityModel model, List<Assessed> pages) {
    double n = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (Assessed page : pages) {
      if (page.result().softF1().denominator() > 0) {
        double a = model.expect(page.id(), page.result().signals()).expected();
        double b = page.result().softF1().numerator() / page.result().softF1().denominator();
        n++;
        x += a;
        y += b;
        xx += a * a;
        yy += b * b;
        xy += a * b;
      }
    }
    double spread = (n * xx - x * x) * (n * yy - y * y);
    return spread < 1e-6 ? 0 : (n * xy - x * y) / Math.sqrt(spread);
  }

  static int holds(Interval interval, double value) {
    return interval != null && interval.low() <= value && value <= interval.high() ? 1 : 0;
  }

  static List<Assessed> shuffle(List<Assessed> pages, Random random) {
    List<Assessed> order = new ArrayList<>(pages);
    Collections.shuffle(order, random);
    return order;
  }

  static String delay(int pages) {
    return pages > PATIENCE ? "over " + PATIENCE : Integer.toString(pages);
  }

  static long cpu() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }

  static void row(JsonNode job, Object... cells) {
    StringBuilder row = new StringBuilder("| " + job.path("name").asText());
    Arrays.stream(cells).forEach(cell -> row.append(" | ").append(cell));
    System.out.println(row + " |");
  }
}
