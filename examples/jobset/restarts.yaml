# A drained node restarts every Job for free, exit code 2 fails the JobSet at once,
# and any other failure gets three restarts.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: anneal
spec:
  failurePolicy:
    maxRestarts: 3
    restartStrategy: BlockingRecreate
    rules:
      - name: Disrupted
        action: RestartJobSetAndIgnoreMaxRestarts
        onJobFailureReasons: [PodFailurePolicy]
        onJobFailureMessagePatterns: [DisruptionTarget]
      - name: BadInput
        action: FailJobSet
        onJobFailureReasons: [PodFailurePolicy]
  replicatedJobs:
    - name: chains
      replicas: 2
      template:
        spec:
          backoffLimit: 0
          podFailurePolicy:
            rules:
              - action: FailJob
                onPodConditions:
                  - type: DisruptionTarget
                    status: 'True'
              - action: FailJob
                onExitCodes: { operator: In, values: [2] }
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: chain
                  image: busybox:1.37
                  command: [sleep, '60']
