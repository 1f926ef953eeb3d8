# The stock training runtimes. They pass through the webhooks, so apply them once the operator is ready.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - runtimes.generated.yaml
