# A Prometheus rule file. It expects the operator's targets to have the label job="coxswain", and a `namespace`
# label. The chart puts the release's own labels in its place.
groups:
  - name: coxswain
    rules:
      - alert: CoxswainDown
        expr: absent(up{job="coxswain"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No Coxswain replica can be scraped.
          description: While none runs, workloads cannot be created, suspended or resumed.

      - alert: CoxswainHasNoLeader
        expr: max by (namespace, job, name) (leader_election_master_status{job="coxswain"}) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No replica holds the Lease {{ $labels.name }}.
          description: Nothing is reconciled. The replicas' logs say why they cannot take it.

      - alert: CoxswainPluginFaults
        expr: sum by (namespace, job, controller) (increase(controller_runtime_reconcile_panics_total{job="coxswain"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.controller }} plugin threw an error.
          description: This is a bug. The leader's log names the workload.

      # A workload that waits for its owner to change something is not the operator's trouble.
      - alert: CoxswainPassesFail
        expr: |
          (
            sum by (namespace, job, controller) (rate(controller_runtime_reconcile_errors_total{job="coxswain"}[10m]))
            - sum by (namespace, job, controller) (rate(controller_runtime_terminal_reconcile_errors_total{job="coxswain"}[10m]))
          )
          / sum by (namespace, job, controller) (rate(controller_runtime_reconcile_total{job="coxswain"}[10m])) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Over a quarter of the {{ $labels.controller }} plugin's reconciles fail.
          description: The Warning Events of its workloads say what was refused.

      # The queue's depth will not do: a follower's queue fills up and waits until it leads.
      - alert: CoxswainQueueIsSlow
        expr: histogram_quantile(0.9, sum by (namespace, job, controller, le) (rate(workqueue_queue_duration_seconds_bucket{job="coxswain"}[5m]))) > 30
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Workloads of the {{ $labels.controller }} plugin wait over 30 seconds for a reconcile.
          description: Raise its concurrency, or split the work over several releases.

      - alert: CoxswainResumesAreSlow
        expr: histogram_quantile(0.9, sum by (namespace, job, kind, le) (rate(coxswain_resume_duration_seconds_bucket{job="coxswain"}[15m]))) > 60
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Resuming a {{ $labels.kind }} takes over a minute.
          description: Its quota is held and unused meanwhile. Look for pods that are slow to stop.

      - alert: CoxswainWebhooksAreSlow
        expr: histogram_quantile(0.99, sum by (namespace, job, webhook, le) (rate(controller_runtime_webhook_latency_seconds_bucket{job="coxswain"}[5m]))) > 2
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The webhook {{ $labels.webhook }} takes over 2 seconds.
          description: At 10 seconds the API server refuses the request.

      - alert: CoxswainIsForbidden
        expr: sum by (namespace, job) (rate(rest_client_requests_total{job="coxswain",code="403"}[10m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The API server keeps refusing Coxswain's requests with 403.
          description: Its role does not fit its configuration, or a quota or a policy refuses children.

      - alert: CoxswainCertificateExpires
        expr: min by (namespace, job, certificate) (coxswain_certificate_expiry_timestamp_seconds{job="coxswain"}) - time() < 14 * 86400
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.certificate }} certificate expires within 14 days.
          description: It should have been renewed by now. Once it expires, workloads are refused.
