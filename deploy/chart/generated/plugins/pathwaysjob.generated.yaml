# Written by `make deploy-files`. Do not edit.
---
version: 1
defaults:
  settings:
    machineTypes: {}
  gates: {}
cases:
  - when:
      settings: {}
      gates: {}
    rules:
      controller:
        cluster:
          - apiGroups:
              - ""
            resources:
              - nodes
            verbs:
              - get
          - apiGroups:
              - coordination.k8s.io
            resources:
              - leases
            resourceNames:
              - 12183607.pathways.domain
            verbs:
              - list
              - watch
        namespaced:
          - apiGroups:
              - ""
            resources:
              - events
            verbs:
              - create
              - get
              - list
              - patch
          - apiGroups:
              - ""
            resources:
              - pods
            verbs:
              - list
              - watch
          - apiGroups:
              - coxswain.dev
            resources:
              - workloadhistories
            verbs:
              - create
              - delete
              - get
              - list
              - patch
              - update
          - apiGroups:
              - jobset.x-k8s.io
            resources:
              - jobsets
            verbs:
              - create
              - delete
              - get
              - list
              - patch
              - watch
          - apiGroups:
              - kueue.x-k8s.io
            resources:
              - workloads
            verbs:
              - get
              - list
              - patch
              - watch
          - apiGroups:
              - pathways-job.pathways.domain
            resources:
              - pathwaysjobs
            verbs:
              - get
              - list
              - watch
          - apiGroups:
              - pathways-job.pathways.domain
            resources:
              - pathwaysjobs/finalizers
            verbs:
              - update
          - apiGroups:
              - pathways-job.pathways.domain
            resources:
              - pathwaysjobs/status
            verbs:
              - patch
      webhooks:
        cluster: []
        namespaced: []
      services:
        cluster: []
        namespaced: []
    ports: []
    gangRefusal: the plugin leaves its pods to a child; give the gangScheduler to that child's plugin
webhookConfigurations: []
userAccess:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: coxswain-pathwaysjobs-view
      labels:
        app.kubernetes.io/name: coxswain
        rbac.authorization.k8s.io/aggregate-to-view: "true"
    rules:
      - apiGroups:
          - coxswain.dev
        resources:
          - workloadhistories
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - pathways-job.pathways.domain
        resources:
          - pathwaysjobs
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - pathways-job.pathways.domain
        resources:
          - pathwaysjobs/status
        verbs:
          - get
          - list
          - watch
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: coxswain-pathwaysjobs-edit
      labels:
        app.kubernetes.io/name: coxswain
        rbac.authorization.k8s.io/aggregate-to-edit: "true"
        rbac.coxswain.dev/aggregate-to-coxswain-pathwaysjobs-admin: "true"
    rules:
      - apiGroups:
          - coxswain.dev
        resources:
          - workloadhistories
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - pathways-job.pathways.domain
        resources:
          - pathwaysjobs
        verbs:
          - create
          - delete
          - deletecollection
          - get
          - list
          - patch
          - update
          - watch
      - apiGroups:
          - pathways-job.pathways.domain
        resources:
          - pathwaysjobs/status
        verbs:
          - get
          - list
          - watch
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: coxswain-pathwaysjobs-admin
      labels:
        app.kubernetes.io/name: coxswain
        rbac.authorization.k8s.io/aggregate-to-admin: "true"
    aggregationRule:
      clusterRoleSelectors:
        - matchLabels:
            rbac.coxswain.dev/aggregate-to-coxswain-pathwaysjobs-admin: "true"
stock: []
crdEnums:
  - crd: pathwaysjobs.pathways-job.pathways.domain
    path:
      - spec
      - versions
      - 0
      - schema
      - openAPIV3Schema
      - properties
      - spec
      - properties
      - workers
      - items
      - properties
      - type
      - enum
    setting: machineTypes
