# Written by `make deploy-files`. Do not edit.
---
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - jobset/jobsets.jobset.x-k8s.io.generated.yaml
  - mpijob/mpijobs.kubeflow.org.generated.yaml
  - trainjob/trainjobs.trainer.kubeflow.org.generated.yaml
  - trainjob/trainingruntimes.trainer.kubeflow.org.generated.yaml
  - trainjob/clustertrainingruntimes.trainer.kubeflow.org.generated.yaml
  - pathwaysjob/pathwaysjobs.pathways-job.pathways.domain.generated.yaml
  - coxswain.dev/workloadhistories.coxswain.dev.generated.yaml
