# One JAX program on one slice of four TPU v5e chips. The job completes when the program exits.
apiVersion: pathways-job.pathways.domain/v1
kind: PathwaysJob
metadata:
  name: count-chips
spec:
  pathwaysDir: gs://my-bucket/scratch
  workers:
    - type: ct5lp-hightpu-4t
      topology: 2x2
      numSlices: 1
  controller:
    deploymentMode: default
    template:
      spec:
        containers:
          - name: main
            image: registry.example/jax-pathways:1 # any image with jax and pathwaysutils
            command:
              - python
              - -c
              - import jax, pathwaysutils; pathwaysutils.initialize(); print(jax.device_count())
