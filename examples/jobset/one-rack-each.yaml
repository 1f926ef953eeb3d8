# Each Job gets a rack to itself. Replace example.com/rack with the label that your nodes have.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: slices
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack
spec:
  coordinator:
    replicatedJob: slice
  failurePolicy:
    maxRestarts: 2
  replicatedJobs:
    - name: slice
      replicas: 3
      template:
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: host
                  image: busybox:1.37
                  command: [sh, -c, 'echo "the coordinator is $COORDINATOR"; sleep 60']
                  env:
                    - name: COORDINATOR
                      valueFrom:
                        fieldRef:
                          fieldPath: metadata.labels['jobset.sigs.k8s.io/coordinator']
