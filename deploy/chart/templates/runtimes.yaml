{{- /*
Hooks, since their CRD and webhooks come with this release. Helm would delete a hook that exists and make it
again, and meanwhile nothing could use it, so one that exists is left out.
*/}}
{{- if .Values.runtimes.enabled }}
{{- range include "coxswain.plugins" . | fromJson }}
{{- range .stock }}
{{- $isServed := $.Capabilities.APIVersions.Has (print .apiVersion "/" .kind) }}
{{- if not (and $isServed (lookup .apiVersion .kind (.metadata.namespace | default $.Release.Namespace) .metadata.name)) }}
---
{{ merge . (dict "metadata" (dict "annotations" (dict "helm.sh/hook" "post-install,post-upgrade"))) | toYaml }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
