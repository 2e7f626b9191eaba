groups:
  - name: remblai
    rules:
      # Every replica of the register shows the same gauges.
      - record: run:remblai_numerator:max
        expr: max by (collection, task, system, run, metric) (remblai_run_numerator)
      - record: run:remblai_denominator:max
        expr: max by (collection, task, system, run, metric) (remblai_run_denominator)
      - record: run:remblai_pages:max
        expr: max by (collection, task, system, run, state) (remblai_run_pages)
      - record: series:remblai_quality:max
        expr: max by (collection, task, system, series, metric) (remblai_quality)

      # A long run's total hardly moves when its new pages go wrong, so those pages are measured apart.
      # With fewer than 50 records or values on either side, a fall would be mostly noise.
      - record: run:remblai_quality:last_30m
        expr: |
          (run:remblai_numerator:max - run:remblai_numerator:max offset 30m)
            / (run:remblai_denominator:max - run:remblai_denominator:max offset 30m >= 50)
      - record: run:remblai_quality:before_30m
        expr: run:remblai_numerator:max offset 30m / (run:remblai_denominator:max offset 30m >= 50)

      # The register's monitor has seen a lasting change. It ends when someone acknowledges the alert.
      - alert: RemblaiPagesChanged
        expr: max by (collection, task, system, run, signal, field) (remblai_alerts_open) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.signal }}{{ with $labels.field }} of {{ . }}{{ end }} has changed in run {{ $labels.run }} on {{ $labels.collection }}"
          description: "`remblai alerts` says how, and since which page."

      - alert: RemblaiRunQualityFalling
        expr: run:remblai_quality:before_30m - run:remblai_quality:last_30m > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.metric }} is falling in run {{ $labels.run }} on {{ $labels.collection }}"
          description: "The pages of the last 30 minutes are {{ $value | humanizePercentage }} below the earlier ones. Look at the run's worst pages."

      - alert: RemblaiQualityFell
        expr: max_over_time(series:remblai_quality:max[1d]) - series:remblai_quality:max > 0.05
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.metric }} of {{ $labels.system }} fell on {{ $labels.collection }}"
          description: "Its last measurement is {{ $value | humanizePercentage }} below the day's best of its series. `remblai explain` says what the change is owed to."

      - alert: RemblaiPagesFailing
        expr: |
          sum(increase(remblai_pages_total{state="failed"}[30m])) / (sum(increase(remblai_pages_total[30m])) >= 10) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of pages fail"
          description: "`remblai failures` gives the causes."

      - alert: RemblaiStalled
        expr: |
          sum(run:remblai_pages:max{state="waiting"}) > 0 and sum(increase(remblai_pages_total[30m])) == 0
        for: 15m
        labels: {severity: info}
        annotations:
          summary: "{{ $value }} pages wait, and none has ended lately"
          description: "`remblai runs` says what they wait for. The pages of a paused or cancelled run count too."
