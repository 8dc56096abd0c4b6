global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # A Compose service's name resolves to every one of its replicas.
  - job_name: veedor
    dns_sd_configs:
      - names: [ingestion, redaction, sampling, judging, verification, dossier, recorder]
        type: A
        port: 9000
        refresh_interval: 15s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: job
        replacement: veedor-$1
