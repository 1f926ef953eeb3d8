# Two owners patch one JAX run, each under its own name. Needs the stock runtimes.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: count-devices
spec:
  runtimeRef:
    name: jax-distributed
  trainer:
    numNodes: 2
    command: [python3, -c]
    args:
      - |
        import os, jax

        jax.distributed.initialize(
            os.environ["JAX_COORDINATOR_ADDRESS"],
            int(os.environ["JAX_NUM_PROCESSES"]),
            int(os.environ["JAX_PROCESS_ID"]),
        )
        print(jax.device_count(), "devices")
  runtimePatches:
    - manager: example.com/researcher
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
              - name: node
                template:
                  spec:
                    template:
                      spec:
                        volumes:
                          - name: scratch
                            emptyDir: {}
                        containers:
                          - name: node
                            volumeMounts:
                              - name: scratch
                                mountPath: /scratch
    - manager: example.com/platform
      trainingRuntimeSpec:
        template:
          metadata:
            labels:
              team: vision
          spec:
            replicatedJobs:
              - name: node
                template:
                  spec:
                    template:
                      spec:
                        nodeSelector:
                          kubernetes.io/os: linux
