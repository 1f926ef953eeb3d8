# Without a template the job only serves: a notebook connects to the proxy at
# grpc://notebook-backend-pathways-head-0-0.notebook-backend:29000. It runs until it is deleted.
apiVersion: pathways-job.pathways.domain/v1
kind: PathwaysJob
metadata:
  name: notebook-backend
spec:
  pathwaysDir: gs://my-bucket/scratch
  maxRestarts: 3
  workers:
    - type: ct6e-standard-8t
      topology: 2x4
      numSlices: 1
  controller:
    deploymentMode: default
    enableMetricsCollection: true
