# Written by `make deploy-files`. Do not edit.
---
file: generated/crds/mpijob/mpijobs.kubeflow.org.generated.yaml
path:
  - spec
  - versions
  - 0
  - schema
  - openAPIV3Schema
  - properties
  - spec
  - properties
  - mpiReplicaSpecs
  - additionalProperties
  - properties
  - template
  - properties
