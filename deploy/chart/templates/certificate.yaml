{{- if .Values.certManager.enabled }}
{{- $name := include "coxswain.name" . }}
{{- if not .Values.certManager.issuerRef }}
{{- /* A self-signed serving certificate would be its own authority, and admission would fail at each renewal. */}}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "coxswain.metadata" (dict "root" . "suffix" "-self-signed") | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "coxswain.metadata" (dict "root" . "suffix" "-ca") | nindent 2 }}
spec:
  isCA: true
  commonName: {{ quote $name }}
  duration: 87600h
  secretName: {{ $name }}-ca
  privateKey: { algorithm: ECDSA, rotationPolicy: Never }
  issuerRef: { name: {{ $name }}-self-signed }
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "coxswain.metadata" (dict "root" . "suffix" "-ca") | nindent 2 }}
spec:
  ca: { secretName: {{ $name }}-ca }
---
{{- end }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "coxswain.metadata" (dict "root" .) | nindent 2 }}
spec:
  dnsNames: [{{ $name }}.{{ .Release.Namespace }}.svc]
  secretName: {{ include "coxswain.certificateSecret" . }}
  issuerRef: {{ .Values.certManager.issuerRef | default (dict "name" (print $name "-ca")) | toJson }}
{{- end }}
