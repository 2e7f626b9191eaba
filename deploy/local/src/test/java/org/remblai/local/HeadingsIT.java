package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FourProcesses.Shared.class)
class HeadingsIT {
  private static final String TASK =
      """
      name: trades
      continues: true
      schema: {properties: {entries: {type: array, items: {properties: {name: {type: string}, trade: {type: string}}}}}}
      extract:
        strategy: entries
        entries: {layout: lines, heading: '[A-Z]+'}
        fields: {name: {pattern: '^(\\w+),'}, trade: {inherit: heading}}
      compare: {records: entries, fields: {name: exact, trade: exact}}
      """;

  final FourProcesses services;
  final User user;

  HeadingsIT(FourProcesses services) {
    this.services = services;
    this.user = services.user;
  }

  @Test
  void aHeadingHoldsAcrossPagesAndAChangeToItCostsTheLaterPagesNoModelCall() throws Exception {
    user.writes("trades.yaml", TASK);
    user.writes("trades/1.txt", "DIERS\nAskew, Mill Lane.\n");
    user.writes("trades/2.txt", "Birch, Quay Street.\n");
    user.writes("trades/3.txt", "Coyle, Fore Street.\n");
    user.writes("trades/4.txt", "Drury, Back Lane.\nGLOVERS\n");
    user.writes("trades/5.txt", "Ewart, High Street.\n");
    user.writes(
        "trades.jsonl",
        line(1, "Askew", "DYERS")
            + line(2, "Birch", "DYERS")
            + line(3, "Coyle", "DYERS")
            + line(4, "Drury", "DYERS")
            + line(5, "Ewart", "GLOVERS"));

    assertThat(softF1()).isEqualTo(0.6);

    user.writes("trades/1.txt", "DYERS\nAskew, Mill Lane.\n");
    assertThat(softF1()).isEqualTo(1);
    assertThat(services.requests("trades")).hasSize(6);
  }

  private double softF1() throws Exception {
    return user.runs(
            "run",
            "--json",
            "--task",
            "trades.yaml",
            "--pages",
            "trades",
            "--truth",
            "trades.jsonl",
            "--model",
            "none")
        .json()
        .at("/metrics/soft_f1/value")
        .asDouble();
  }

  private static String line(int page, String name, String trade) {
    return "{\"id\": \"%d\", \"data\": {\"entries\": [{\"name\": \"%s\", \"trade\": \"%s\"}]}}\n"
        .formatted(page, name, trade);
  }
}
