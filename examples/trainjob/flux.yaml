# Eight tasks on two pods, under a Flux instance of their own. Needs the stock runtimes.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: eight-tasks
spec:
  runtimeRef:
    name: flux-distributed
  trainer:
    numNodes: 2
    numProcPerNode: 4
    command: [printenv, FLUX_TASK_RANK]
