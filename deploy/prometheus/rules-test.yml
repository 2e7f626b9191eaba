# promtool test rules deploy/prometheus/rules-test.yml
rule_files: [rules.yml]
evaluation_interval: 1m

tests:
  - name: a run whose new pages are badly grounded is reported once, although its total stays above 90%
    interval: 1m
    input_series:
      - series: remblai_run_denominator{instance="a", collection="herbal", task="index", system="tagger", run="r1", metric="grounded_values"}
        values: &denominators 100000+100x120
      - series: remblai_run_numerator{instance="a", collection="herbal", task="index", system="tagger", run="r1", metric="grounded_values"}
        values: &numerators 95000+95x60 100760+60x59
      - series: remblai_run_denominator{instance="b", collection="herbal", task="index", system="tagger", run="r1", metric="grounded_values"}
        values: *denominators
      - series: remblai_run_numerator{instance="b", collection="herbal", task="index", system="tagger", run="r1", metric="grounded_values"}
        values: *numerators
    alert_rule_test:
      - {eval_time: 60m, alertname: RemblaiRunQualityFalling}
      - eval_time: 90m
        alertname: RemblaiRunQualityFalling
        exp_alerts:
          - exp_labels: {severity: warning, collection: herbal, task: index, system: tagger, run: r1, metric: grounded_values}
            exp_annotations:
              summary: grounded_values is falling in run r1 on herbal
              description: The pages of the last 30 minutes are 35% below the earlier ones. Look at the run's worst pages.

  - name: an alert of the monitor is reported once, until it is acknowledged
    interval: 1m
    input_series:
      - series: remblai_alerts_open{instance="a", collection="bills", task="bills", system="tagger", run="r3", signal="filled", field="total"}
        values: 1x5 stale
      - series: remblai_alerts_open{instance="b", collection="bills", task="bills", system="tagger", run="r3", signal="filled", field="total"}
        values: 1x5 stale
    alert_rule_test:
      - eval_time: 1m
        alertname: RemblaiPagesChanged
        exp_alerts:
          - exp_labels: {severity: warning, collection: bills, task: bills, system: tagger, run: r3, signal: filled, field: total}
            exp_annotations:
              summary: filled of total has changed in run r3 on bills
              description: "`remblai alerts` says how, and since which page."
      - {eval_time: 7m, alertname: RemblaiPagesChanged}

  - name: a few bad records raise nothing
    interval: 1m
    input_series:
      - series: remblai_run_denominator{run="r2", metric="recall"}
        values: 1000+1x90
      - series: remblai_run_numerator{run="r2", metric="recall"}
        values: 900+0x90
    alert_rule_test:
      - {eval_time: 90m, alertname: RemblaiRunQualityFalling}

  - name: a worse measurement is reported for its own series alone
    interval: 1m
    input_series:
      - series: remblai_quality{collection="herbal", task="index", system="tagger", series="strict", metric="soft_f1"}
        values: 0.9+0x10 0.7+0x10
      - series: remblai_quality{collection="herbal", task="index", system="tagger", series="lenient", metric="soft_f1"}
        values: 0.95+0x10 0.93+0x10
    alert_rule_test:
      - {eval_time: 10m, alertname: RemblaiQualityFell}
      - eval_time: 15m
        alertname: RemblaiQualityFell
        exp_alerts:
          - exp_labels: {severity: warning, collection: herbal, task: index, system: tagger, series: strict, metric: soft_f1}
            exp_annotations:
              summary: soft_f1 of tagger fell on herbal
              description: Its last measurement is 20% below the day's best of its series. `remblai explain` says what the change is owed to.

  - name: failures, then a standstill
    interval: 1m
    input_series:
      - series: remblai_pages_total{state="scored"}
        values: 0+3x60 180+0x60
      - series: remblai_pages_total{state="failed"}
        values: 0+1x60 60+0x60
      - series: remblai_run_pages{run="r3", state="waiting"}
        values: 500-4x60 260+0x60
    alert_rule_test:
      - {eval_time: 60m, alertname: RemblaiStalled}
      - eval_time: 60m
        alertname: RemblaiPagesFailing
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 25% of pages fail, description: "`remblai failures` gives the causes."}
      - {eval_time: 120m, alertname: RemblaiPagesFailing}
      - eval_time: 120m
        alertname: RemblaiStalled
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: 260 pages wait, and none has ended lately
              description: "`remblai runs` says what they wait for. The pages of a paused or cancelled run count too."
