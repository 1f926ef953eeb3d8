{{- /* No caBundle is written here: an upgrade then leaves alone the one that the operator or cert-manager wrote. */}}
{{- $name := include "coxswain.name" . }}
{{- range $pluginName, $plugin := include "coxswain.plugins" . | fromJson }}
{{- range $plugin.webhookConfigurations }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ .kind }}
metadata:
  name: {{ $name }}-{{ $pluginName }}
  labels:
    app.kubernetes.io/name: coxswain
  {{- if $.Values.certManager.enabled }}
  annotations:
    cert-manager.io/inject-ca-from: {{ $.Release.Namespace }}/{{ $name }}
  {{- end }}
webhooks:
  {{- $webhooks := toJson .webhooks | replace "release-namespace-placeholder" $.Release.Namespace | fromJsonArray }}
  {{- range $webhook := $webhooks }}
  {{- $_ := set $webhook.clientConfig.service "name" $name }}
  {{- with $.Values.config.namespaces }}
  {{- $scope := dict "key" "kubernetes.io/metadata.name" "operator" "In" "values" (uniq . | sortAlpha) }}
  {{- $_ := set $webhook "namespaceSelector" (dict "matchExpressions" (list $scope)) }}
  {{- end }}
  {{- end }}
  {{- toYaml $webhooks | nindent 2 }}
{{- end }}
{{- end }}
