{{/* The entries of `pluginModules` that bring their code, as JSON. `index` is an entry's place in that list. */}}
{{- define "coxswain.bundles" -}}
{{- $bundles := list -}}
{{- range $index, $module := .Values.pluginModules -}}
  {{- if $module.bundle -}}
    {{- /* Named by its content, so that a change replaces the pods and never reaches the old ones. */ -}}
    {{- $suffix := printf "-bundle-%s-%s" $module.name (sha256sum $module.bundle | trunc 10) -}}
    {{- $bundles = append $bundles (dict "index" $index "name" $module.name "suffix" $suffix) -}}
  {{- end -}}
{{- end -}}
{{- toJson $bundles -}}
{{- end }}
