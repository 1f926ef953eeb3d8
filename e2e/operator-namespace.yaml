# The API server refuses the operator's pods here unless they meet the strictest level.
apiVersion: v1
kind: Namespace
metadata:
  name: coxswain-system
  labels:
    coxswain.test/operator: 'true'
    pod-security.kubernetes.io/enforce: restricted
