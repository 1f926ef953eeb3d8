{{/* The operator's configuration file. */}}
{{- define "coxswain.config" -}}
{{- $webhook := dict "manage" "caBundle" -}}
{{- if .Values.certManager.enabled }}{{ $webhook = dict "manage" "none" "certDir" "/var/run/coxswain/certificate" }}{{ end -}}
{{- $metrics := dict "address" ":8080" -}}
{{- if .Values.metrics.authenticate }}{{ $_ := set $metrics "authenticate" true }}{{ end -}}
{{- $ours := dict
  "apiVersion" "config.coxswain.dev/v1alpha1"
  "kind" "Configuration"
  "name" (include "coxswain.name" .)
  "operatorNamespace" .Release.Namespace
  "plugins" (include "coxswain.plugins" . | fromJson | keys | sortAlpha)
  "webhook" $webhook
  "health" (dict "address" ":8081")
  "metrics" $metrics
-}}
{{- /* All are loaded, enabled or not, so that the file may speak of any of them. */ -}}
{{- $sources := list -}}
{{- range .Values.pluginModules }}{{ $sources = append $sources (print "/opt/coxswain/plugins/" .name) }}{{ end -}}
{{- range .Values.outsidePlugins }}{{ $sources = append $sources .source }}{{ end -}}
{{- with $sources }}{{ $_ := set $ours "pluginSources" (uniq .) }}{{ end -}}
{{- merge $ours .Values.config | toYaml -}}
{{- end }}
