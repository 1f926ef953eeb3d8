apiVersion: example.com/v1alpha1
kind: Evaluation
metadata:
  name: model
spec:
  server:
    spec:
      containers:
        - name: server
          image: busybox:1.37
          command: [httpd, -f, -p, '8080', -h, /etc]
          readinessProbe:
            tcpSocket: { port: 8080 }
  client:
    spec:
      restartPolicy: Never
      containers:
        - name: client
          image: busybox:1.37
          command: [wget, -O-, 'http://model:8080/hostname']
