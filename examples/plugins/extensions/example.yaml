# Two pods with one process each, which deepspeed.init_distributed() joins.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainingRuntime
metadata:
  name: deepspeed
spec:
  mlPolicy:
    deepspeed: {}
  template:
    spec:
      replicatedJobs:
        - name: node
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              template:
                spec:
                  containers:
                    - name: node
                      image: registry.example.com/deepspeed:1
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: tune
spec:
  runtimeRef:
    kind: TrainingRuntime
    name: deepspeed
  trainer:
    numNodes: 2
    command: [python3, train.py]
