package org.remblai.register.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.remblai.assessment.signal.SignalReader;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.outcome.PageState;
import org.remblai.common.signal.SignalKind;
import org.remblai.common.task.Task;

class MonitorTest {
  private final Random random = new Random(3);
  private final SignalReader reader = new SignalReader(Task.unnamed());
  private final List<Alert> alerts = new ArrayList<>();
  private final Monitor monitor = new Monitor();
  private double confidence = 0.9;

  @Test
  void aLastingChangeRaisesOneAlertThatSaysWhatAndSinceWhen() {
    send(100, this::healthy);
    send(400, this::noTotal);

    assertThat(alerts).hasSize(1);
    Alert alert = alerts.get(0);
    assertThat(alert.position()).isBetween(100L, 109L);
    assertThat(alert.page()).isEqualTo("p" + alert.position());
    assertThat(alert.sentence())
        .isEqualTo("From page \"p100\" on, the fill rate of \"total\" fell from 1.00 to 0.00.");
    assertThat(alert.examples()).containsExactly("p100", "p101", "p102");
  }

  @Test
  void aRecoveryRaisesNoneAndASecondFallAnother() {
    send(100, this::healthy);
    send(100, this::noTotal);
    send(100, this::healthy);
    send(20, this::noTotal);

    assertThat(alerts).extracting(Alert::since).containsExactly(100L, 300L);
  }

  @Test
  void betterConfidenceRaisesNoneAndBecomesNormal() {
    confidence = 0.6;
    send(300, this::healthy);
    confidence = 0.9;
    send(60, this::healthy);
    confidence = 0.6;
    send(15, this::healthy);

    assertThat(alerts).extracting(Alert::since).containsExactly(360L);
  }

  @Test
  void aSlowDeclineIsSeen() {
    send(500, this::healthy);
    for (int i = 0; i < 2_000 && alerts.isEmpty(); i++) {
      confidence -= 0.00005;
      send(1, this::healthy);
    }

    assertThat(alerts).extracting(Alert::signal).containsExactly(SignalKind.CONFIDENCE);
  }

  @Test
  void aNewFormatAStuckValueAndANewFieldAreEachNamed() {
    send(100, this::healthy);
    send(100, data -> data.put("date", data.get("date").asText().replace('-', '/')));
    send(100, this::healthy);
    send(100, data -> data.put("date", "2011-11-11"));
    send(100, this::healthy);
    send(100, data -> data.put("error", "timeout"));

    assertThat(alerts)
        .extracting(alert -> alert.signal() + " " + alert.field())
        .containsExactly("shape date", "same_value date", "filled error");
    assertThat(alerts.get(0).sentence()).contains("has the shape \"9/9/9\" rose from 0.00 to 1.00");
  }

  @Test
  void trueQualityIsWatchedWhereThereIsSome() {
    for (int i = 0; i < 1_000 && alerts.isEmpty(); i++) {
      PageResult page = page(this::healthy);
      Fraction quality = new Fraction((i < 600 ? 8 : 3) + random.nextDouble(), 10);
      PageMetrics metrics = new PageMetrics(Map.of("soft_f1", quality), Map.of());
      watch(
          i % 10 == 0
              ? new PageResult(PageState.SCORED, null, metrics, List.of(), null, page.signals())
              : page);
    }

    assertThat(alerts)
        .extracting(Alert::signal, Alert::since)
        .containsExactly(tuple(SignalKind.SOFT_F1, 600L));
  }

  @Test
  void failuresRaiseAnAlertAndLearntPagesDoNot() {
    send(100, this::healthy);
    for (PageState state : List.of(PageState.LEARNT, PageState.FAILED)) {
      for (int i = 0; i < 50; i++) {
        watch(new PageResult(state, null, null, List.of(), null));
      }
    }

    assertThat(alerts).extracting(Alert::signal).containsExactly(SignalKind.FAILED);
    assertThat(alerts.get(0).since()).isEqualTo(150);
  }

  @Test
  void aLongHealthyStreamIsQuietAndTakesNoMoreRoom() {
    send(2_000, this::healthy);
    int size = Json.bytes(monitor).length;
    send(18_000, this::healthy);

    assertThat(alerts.size()).isLessThanOrEqualTo(20_000 / 5_000);
    // Counts gain digits, and an alert would leave a second histogram for each signal.
    assertThat(Json.bytes(monitor).length).isLessThan(2 * size);
  }

  @Test
  void oneThatIsStoredAndReadBackGoesOnTheSame() {
    Monitor stored = new Monitor();
    List<Alert> theirs = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      PageResult page = page(i / 50 % 2 == 0 ? this::healthy : this::noTotal);
      watch(page);
      stored.watch("p" + i, page).ifPresent(theirs::add);
      stored = Json.read(Json.bytes(stored), Monitor.class);
    }

    assertThat(theirs).hasSize(2).isEqualTo(alerts);
  }

  private void healthy(ObjectNode data) {}

  private void noTotal(ObjectNode data) {
    data.remove("total");
  }

  private void send(int pages, Consumer<ObjectNode> fault) {
    for (int i = 0; i < pages; i++) {
      watch(page(fault));
    }
  }

  private void watch(PageResult page) {
    monitor.watch("p" + monitor.pages(), page).ifPresent(alerts::add);
  }

  private PageResult page(Consumer<ObjectNode> fault) {
    ObjectNode data =
        Json.object()
            .put(
                "supplier",
                List.of("Brumaire", "Forge du Nord", "Ott & Co.").get(random.nextInt(3)))
            .put(
                "date",
                "20%d-%d-%d"
                    .formatted(
                        10 + random.nextInt(9), 10 + random.nextInt(3), 10 + random.nextInt(19)))
            .put("total", Math.exp(3 + random.nextGaussian()));
    fault.accept(data);
    Map<String, Double> rated = Map.of("/supplier", confidence + 0.02 * random.nextGaussian());
    return new PageResult(
        PageState.WITHOUT_TRUTH,
        null,
        null,
        List.of(),
        null,
        reader.read(data, FieldPath.ROOT, rated, null, Map.of(), null));
  }
}
