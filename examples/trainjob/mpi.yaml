# Three DeepSpeed hosts: the launcher and two workers. Needs the stock runtimes.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: roll-call
spec:
  runtimeRef:
    name: deepspeed-distributed
  activeDeadlineSeconds: 600
  trainer:
    numNodes: 3
    numProcPerNode: 2
    command: [mpirun, --tag-output, hostname]
