# One launcher starts four ranks on two workers. Replace the image with one that has
# Open MPI, OpenSSH and your program: docs/kinds/mpijob.md lists what it needs.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: heat
spec:
  slotsPerWorker: 2
  runPolicy:
    cleanPodPolicy: Running
  mpiReplicaSpecs:
    Launcher:
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/heat:openmpi
              command: [mpirun, --allow-run-as-root, -np, '4', /opt/heat]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            # With no command, a worker runs sshd.
            - name: worker
              image: registry.example.com/heat:openmpi
