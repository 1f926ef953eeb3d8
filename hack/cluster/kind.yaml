kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
nodes:
  - role: control-plane
    # kind.sh runs kind in the folder that holds this one.
    extraMounts:
      - hostPath: ./audit
        containerPath: /audit
    kubeadmConfigPatches:
      - |
        kind: ClusterConfiguration
        apiServer:
          extraArgs:
            enable-admission-plugins: NodeRestriction,OwnerReferencesPermissionEnforcement
            audit-policy-file: /audit/audit-policy.yaml
            audit-log-path: /audit/audit.log
          extraVolumes:
            - name: audit
              hostPath: /audit
              mountPath: /audit
  - role: worker
    labels: { coxswain.test/spot: 'true' }
  - role: worker
    labels: { coxswain.test/on-demand: 'true' }
