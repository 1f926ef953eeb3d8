{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "coxswain.metadata" (dict "root" .) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "coxswain.labels" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: webhooks }]
      from: {{ toJson .Values.networkPolicy.webhooksFrom }}
    - ports: [{ port: metrics }]
      from: {{ toJson .Values.networkPolicy.metricsFrom }}
    - ports:
        - port: health
        {{- range include "coxswain.pluginPorts" . | fromJsonArray }}
        - port: {{ quote .name }}
        {{- end }}
{{- end }}
