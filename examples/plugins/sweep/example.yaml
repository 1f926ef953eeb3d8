apiVersion: example.com/v1alpha1
kind: Sweep
metadata:
  name: rates
  # To queue it, add the label kueue.x-k8s.io/queue-name.
spec:
  parameter: LEARNING_RATE
  values: ['0.1', '0.01']
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: busybox:1.37
          command: [sh, -c, 'echo "training at $LEARNING_RATE"']
          resources:
            requests: { cpu: 100m }
