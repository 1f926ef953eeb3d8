{{- if .Values.userAccess.enabled }}
{{- $namespaces := list }}
{{- range include "coxswain.plugins" . | fromJson }}
{{- range .userAccess }}
{{- $namespaces = append $namespaces .metadata.namespace }}
{{- /* Deleted together with its parts, such a role can be put back by Kubernetes, and then blocks a later install. */}}
{{- if .aggregationRule }}
{{- $_ := set .metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
{{- end }}
---
{{ toYaml . }}
{{- end }}
{{- end }}

{{- /* Others may share such a namespace, so it is made only when it is missing, and never deleted. */}}
{{- range without (compact $namespaces | uniq) .Release.Namespace }}
{{- if not (lookup "v1" "Namespace" "" .) }}
---
apiVersion: v1
kind: Namespace
metadata:
  name: {{ quote . }}
  annotations:
    helm.sh/resource-policy: keep
{{- end }}
{{- end }}
{{- end }}
