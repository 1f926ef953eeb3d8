{{/* The schema that the CRDs of the optional plugins borrow from another CRD, to keep each release small. As JSON. */}}
{{- define "coxswain.podTemplateSchema" -}}
{{- $place := .Files.Get "generated/pod-template.generated.yaml" | fromYaml -}}
{{- $schema := .Files.Get $place.file | fromYaml -}}
{{- range $step := $place.path -}}
  {{- if kindIs "string" $step }}{{ $schema = get $schema $step }}{{ else }}{{ $schema = index $schema (int $step) }}{{ end -}}
{{- end -}}
{{- toJson $schema -}}
{{- end }}
