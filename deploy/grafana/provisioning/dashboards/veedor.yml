apiVersion: 1
providers:
  - name: veedor
    type: file
    options:
      path: /etc/grafana/dashboards
