# Written by `make deploy-files`. Do not edit.
---
apiVersion: v1
kind: Namespace
metadata:
  name: coxswain-system
---
apiVersion: v1
kind: Namespace
metadata:
  name: kubeflow-system
