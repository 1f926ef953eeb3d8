# One Job fills a shared volume, then two others read it. The JobSet and its claim go an hour after the end.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: tally
spec:
  ttlSecondsAfterFinished: 3600
  volumeClaimPolicies:
    - retentionPolicy:
        whenDeleted: Delete
      templates:
        - metadata:
            name: corpus
          spec:
            accessModes: [ReadWriteMany]
            resources:
              requests:
                storage: 2Gi
          status: {}
  replicatedJobs:
    - name: fetch
      template:
        spec:
          template:
            spec:
              containers:
                - name: fetch
                  image: busybox:1.37
                  command: [sh, -c, 'seq 100000 > /corpus/lines']
                  volumeMounts:
                    - { name: corpus, mountPath: /corpus }
    - name: count
      replicas: 2
      dependsOn:
        - { name: fetch, status: Complete }
      template:
        spec:
          template:
            spec:
              containers:
                - name: count
                  image: busybox:1.37
                  command: [wc, -l, /corpus/lines]
                  volumeMounts:
                    - { name: corpus, mountPath: /corpus, readOnly: true }
