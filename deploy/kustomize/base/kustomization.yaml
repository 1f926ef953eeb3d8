# A whole install. Deleting it deletes the CRDs and so every workload: to uninstall, delete ../operator.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespaces.generated.yaml
  - ../../chart/generated/crds
  - user-access.generated.yaml
  - ../operator
