{{/*
Changes a `crd` in place, by those of the `changes` that name it. Each has a `path`, and a `value` for it or names
to `add` to the list there. With neither, the field is removed.
*/}}
{{- define "coxswain.changeCrd" -}}
{{- range $change := .changes -}}
  {{- if eq $change.crd $.crd.metadata.name -}}
    {{- $holder := $.crd -}}
    {{- range $step := initial $change.path -}}
      {{- if kindIs "string" $step }}{{ $holder = get $holder $step }}{{ else }}{{ $holder = index $holder (int $step) }}{{ end -}}
      {{- if not (or (kindIs "map" $holder) (kindIs "slice" $holder)) -}}
        {{- fail (printf "extendedPlugins: the CRD %s has no %s; print the values again with this release of Coxswain" $change.crd (join "." $change.path)) -}}
      {{- end -}}
    {{- end -}}
    {{- $key := last $change.path -}}
    {{- if hasKey $change "add" }}{{ $_ := set $holder $key (concat (get $holder $key) $change.add | uniq) }}
    {{- else if hasKey $change "value" }}{{ $_ := set $holder $key $change.value }}
    {{- else }}{{ $_ := unset $holder $key }}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end }}
