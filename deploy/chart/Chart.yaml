apiVersion: v2
name: coxswain
description: One Kubernetes operator for JobSet, MPIJob, TrainJob and PathwaysJob
type: application
version: 0.1.0
appVersion: 0.1.0
