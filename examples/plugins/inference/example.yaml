apiVersion: example.com/v1alpha1
kind: Inference
metadata:
  name: model
spec:
  replicas: 2
  groupSize: 2
  port: 8080
  template:
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: server
          image: busybox:1.37
          command: [httpd, -f, -p, '8080', -h, /etc]
          readinessProbe:
            tcpSocket: { port: 8080 }
            periodSeconds: 2
