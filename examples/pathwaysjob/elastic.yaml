# Training goes on while one of three slices is away. Kueue queues it through its JobSet.
apiVersion: pathways-job.pathways.domain/v1
kind: PathwaysJob
metadata:
  name: elastic-pretrain
  labels:
    kueue.x-k8s.io/queue-name: research
    team: language
spec:
  pathwaysDir: gs://my-bucket/scratch
  maxRestarts: 2
  workers:
    - type: ct5p-hightpu-4t
      topology: 2x2x2
      numSlices: 3
      maxSliceRestarts: 10
      terminationGracePeriodSeconds: 120
  controller:
    deploymentMode: default
    elasticSlices: 1
    mainContainerName: trainer
    template:
      spec:
        containers:
          - name: trainer
            image: registry.example/pretrain:1
