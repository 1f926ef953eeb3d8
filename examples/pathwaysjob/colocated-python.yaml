# A sidecar beside each worker runs Python, such as data loading, on the TPU VMs themselves.
apiVersion: pathways-job.pathways.domain/v1
kind: PathwaysJob
metadata:
  name: load-on-workers
spec:
  pathwaysDir: gs://my-bucket/scratch
  workers:
    - type: ct4p-hightpu-4t
      topology: 2x2x2
      numSlices: 1
  customComponents:
    - componentType: colocated_python_sidecar
      image: registry.example/data-loader:1
      customEnv:
        - name: PREFETCH_BATCHES
          value: '8'
  controller:
    deploymentMode: default
    template:
      spec:
        containers:
          - name: main
            image: registry.example/finetune:1
            env:
              # Coxswain sets this one too. The pod gets it once.
              - name: JAX_PLATFORMS
                value: proxy
