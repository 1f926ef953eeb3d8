apiVersion: my.group/v1alpha1
kind: MyKind
metadata:
  name: example
spec:
  replicas: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command: [sleep, '30']
          resources:
            requests: { cpu: 100m }
