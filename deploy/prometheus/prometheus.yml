# For deploy/compose, where a service's name resolves to each of its replicas.
global:
  scrape_interval: 15s
  evaluation_interval: 30s

rule_files: [rules.yml]

scrape_configs:
  - job_name: remblai
    metrics_path: /q/metrics
    authorization:
      credentials_file: /run/secrets/read_token
    dns_sd_configs:
      - names: [ocr-ingest, extractor, aligner, register]
        type: A
        port: 8470
        refresh_interval: 15s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
