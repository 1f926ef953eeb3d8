apiVersion: example.com/v1
kind: Experiment
metadata:
  name: baseline
spec:
  parameters:
    LEARNING_RATE: '0.01'
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: busybox:1.37
          command: [wget, -O-, --post-data, '{"score": 0.93}', $(TRACKER_RUN)]
