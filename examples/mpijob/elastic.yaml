# Horovod asks discover_hosts.sh which hosts are up. Edit Worker.replicas while the job
# runs to grow or shrink it; the launcher is not restarted.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: ranker
spec:
  runPolicy:
    cleanPodPolicy: Running
    ttlSecondsAfterFinished: 600
  mpiReplicaSpecs:
    Launcher:
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/ranker:horovod
              command: [horovodrun]
              args:
                - --num-proc=2
                - --min-np=1
                - --max-np=8
                - --host-discovery-script=/etc/mpi/discover_hosts.sh
                - python
                - /opt/train.py
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/ranker:horovod
