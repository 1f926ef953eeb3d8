apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "coxswain.metadata" (dict "root" . "suffix" "-config") | nindent 2 }}
data:
  config.yaml: |
    {{- include "coxswain.config" . | nindent 4 }}
