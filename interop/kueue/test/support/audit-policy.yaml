# In place of the testkit's policy, so that `cluster.writes` shows what either Kueue sends, and nothing else.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - level: Request
    users: [admin, 'system:serviceaccount:kueue-system:kueue']
    verbs: [update, patch]
    resources:
      - { group: jobset.x-k8s.io, resources: [jobsets] }
      - { group: kubeflow.org, resources: [mpijobs, pytorchjobs] }
      - { group: trainer.kubeflow.org, resources: [trainjobs] }
