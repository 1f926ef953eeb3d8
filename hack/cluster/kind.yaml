kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
kubeadmConfigPatches:
  - |
    kind: KubeletConfiguration
    nodeLeaseDurationSeconds: 16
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
            default-unreachable-toleration-seconds: '30'
            default-not-ready-toleration-seconds: '30'
          extraVolumes:
            - name: audit
              hostPath: /audit
              mountPath: /audit
        controllerManager:
          extraArgs:
            node-monitor-period: 2s
            node-monitor-grace-period: 20s
  - role: worker
    labels: { coxswain.test/on-demand: 'true' }
    extraMounts: [{ hostPath: ./shared, containerPath: /var/lib/coxswain-shared }]
  - role: worker
    labels: { coxswain.test/spot: 'true' }
    extraMounts: [{ hostPath: ./shared, containerPath: /var/lib/coxswain-shared }]
  - role: worker
    labels: { coxswain.test/spot: 'true' }
    extraMounts: [{ hostPath: ./shared, containerPath: /var/lib/coxswain-shared }]
