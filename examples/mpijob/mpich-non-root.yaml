# MPICH as an ordinary user. Its launcher does not retry a name that fails to resolve,
# so it is held back until every worker accepts connections.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: lattice
spec:
  mpiImplementation: MPICH
  launcherCreationPolicy: WaitForWorkersReady
  sshAuthMountPath: /home/sim/.ssh
  runPolicy:
    backoffLimit: 2
    activeDeadlineSeconds: 3600
    cleanPodPolicy: All
  mpiReplicaSpecs:
    Launcher:
      template:
        spec:
          securityContext:
            runAsUser: 1000
          containers:
            - name: launcher
              image: registry.example.com/lattice:mpich
              command: [mpiexec, -n, '3', /home/sim/lattice]
    Worker:
      replicas: 3
      template:
        spec:
          securityContext:
            runAsUser: 1000
          containers:
            - name: worker
              image: registry.example.com/lattice:mpich
              command: [/usr/sbin/sshd, -De, -f, /home/sim/sshd_config]
              readinessProbe:
                tcpSocket:
                  port: 2222
