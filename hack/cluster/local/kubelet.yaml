apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
# Nothing outside the cluster's network can reach the kubelet.
authentication:
  anonymous: { enabled: true }
  webhook: { enabled: false }
authorization: { mode: AlwaysAllow }
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
volumePluginDir: /run/volume-plugins
cgroupDriver: cgroupfs
cgroupsPerQOS: false
enforceNodeAllocatable: []
# It renews four times in this time, well within the 20 seconds after which a node counts as lost.
nodeLeaseDurationSeconds: 16
failSwapOn: false
oomScoreAdj: 0
makeIPTablesUtilChains: false
# No image can be pulled again, and the disk is shared with the rest of the machine.
imageGCHighThresholdPercent: 100
evictionHard: { memory.available: 100Mi }
clusterDomain: cluster.local
clusterDNS: [10.244.0.1]
resolvConf: ''
