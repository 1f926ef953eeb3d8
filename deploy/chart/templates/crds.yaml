{{- /* Not in crds/, which Helm never upgrades. Deleting a CRD would delete every workload of its kind. */}}
{{- if .Values.crds.enabled }}
{{- range $name, $plugin := include "coxswain.plugins" . | fromJson }}
{{- $crds := $plugin.crds | default list }}
{{- range $path, $_ := $.Files.Glob (printf "generated/crds/%s/*" $name) }}
{{- $crds = append $crds ($.Files.Get $path | fromYaml) }}
{{- end }}
{{- range $crds }}
{{- include "coxswain.changeCrd" (dict "crd" . "changes" $plugin.crdChanges) }}
{{- $_ := set .metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
---
{{ toYaml . }}
{{- end }}
{{- end }}
{{- end }}
