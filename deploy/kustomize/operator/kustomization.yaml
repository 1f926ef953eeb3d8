# The operator alone. Deleting it deletes no workload.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - operator.generated.yaml
