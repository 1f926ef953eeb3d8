# One driver and two Jobs of two workers each. A worker reaches the driver as render-driver-0-0.render.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: render
spec:
  replicatedJobs:
    - name: driver
      template:
        spec:
          template:
            spec:
              containers:
                - name: driver
                  image: busybox:1.37
                  command: [sh, -c, 'echo handing out frames; sleep 30']
    - name: workers
      replicas: 2
      template:
        spec:
          parallelism: 2
          completions: 2
          template:
            spec:
              containers:
                - name: worker
                  image: busybox:1.37
                  command: [sh, -c, 'echo "rendering on $(hostname)"; sleep 20']
