#!/usr/bin/env bash
# init.sh STATE. The first process of the cluster, which runs the control plane and the nodes. Only
# supervise.sh may start it.
set -euo pipefail

if (($$ != 1)); then
  echo 'init.sh changes mounts and the network, so it runs only in namespaces of its own' >&2
  exit 1
fi

state=$1
here=$(cd "$(dirname "$0")" && pwd)
source "$here/cgroups.sh"
source "$here/layout.sh"
source "$here/programs.sh"
logs=$state/logs

if [[ ${2:-} != joined ]]; then
  join_cgroups "$state/cgroups"
  favour_cgroups "$state/cgroups"
  exec unshare --cgroup "$0" "$state" joined
fi

readonly address=10.244.0.1
cd "$state"

isolate_files() {
  mount_cgroups_as_roots cgroups
  mkdir var-lib shared
  mount --bind var-lib /var/lib
  mount -t tmpfs tmpfs /run
}

make_credentials() {
  local token
  token=$(openssl rand -hex 16)
  openssl genrsa -out service-accounts.key 2048
  echo "$token,admin,admin,system:masters" >tokens.csv
  printf '%s\n' 'apiVersion: v1' 'kind: Config' 'current-context: local' \
    "clusters: [{name: local, cluster: {server: 'https://$address:6443', certificate-authority: apiserver.crt}}]" \
    "users: [{name: admin, user: {token: '$token'}}]" \
    'contexts: [{name: local, context: {cluster: local, user: admin}}]' >kubeconfig
}

# Unpacks the images once, with a containerd that runs nothing.
unpack_images() {
  containerd --config "$here/containerd.toml" >logs/images.log 2>&1 &
  local daemon=$! archive
  until ctr version >/dev/null 2>&1; do
    kill -0 "$daemon" 2>/dev/null || fail_for images
    sleep 0.2
  done
  while read -r archive; do ctr --namespace k8s.io images import "$archive" >/dev/null; done <shared-images
  kill "$daemon"
  wait "$daemon"
}

# Layers never change, so the nodes share them as hard links, on disk and in memory. The databases do change.
make_disk() {
  local disk=nodes/$1/var-lib
  mkdir -p "$disk" "logs/$1"
  mkfifo "nodes/$1"/{on,off}
  cp --archive --link var-lib/containerd "$disk/"
  (cd var-lib && cp --parents --remove-destination containerd/*/*.db "../$disk/")
}

# run_node NAME N. A node that is switched on again has its disk, and nothing else, as after a loss of power.
run_node() {
  plan_cgroups "$1" >"nodes/$1/cgroups"
  while true; do
    ip netns add "$1"
    ip link add "$1" type veth peer name uplink netns "$1"
    ip link set "$1" master switch up
    nsenter --net="/run/netns/$1" unshare --pid --fork --mount-proc --uts --ipc "$here/node.sh" "$state" "$1" "$2"
    ip netns delete "$1"
    remove_cgroups "nodes/$1/cgroups"
    read -r _ <"nodes/$1/on"
  done
}

start_api_server() {
  start etcd --data-dir=/run/etcd --unsafe-no-fsync
  start kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir=. \
    --advertise-address="$address" --service-cluster-ip-range="$services" \
    --token-auth-file=tokens.csv --authorization-mode=RBAC \
    --enable-admission-plugins=OwnerReferencesPermissionEnforcement \
    --service-account-issuer=https://kubernetes.default.svc \
    --service-account-key-file=service-accounts.key --service-account-signing-key-file=service-accounts.key \
    --kubelet-preferred-address-types=InternalIP \
    --default-unreachable-toleration-seconds=30 --default-not-ready-toleration-seconds=30 \
    --audit-policy-file="$here/../audit-policy.yaml" --audit-log-path=logs/audit.log
  until kubectl --kubeconfig=kubeconfig get --raw=/readyz >/dev/null 2>&1; do
    kill -0 $!
    sleep 0.5
  done
}

start_the_rest() {
  local client=(--kubeconfig=kubeconfig --leader-elect=false --secure-port=0 --kube-api-qps=200 --kube-api-burst=400)
  start kube-controller-manager "${client[@]}" --root-ca-file=apiserver.crt --flex-volume-plugin-dir=/run/volume-plugins \
    --node-monitor-period=2s --node-monitor-grace-period=20s
  start kube-scheduler "${client[@]}"
  start coredns -conf "$here/Corefile"
  local index
  for index in "${!nodes[@]}"; do
    make_disk "${nodes[index]}"
    start run_node "${nodes[index]}" $((index + 1))
  done
  # The API server calls webhooks through their Services. A proxy needs the name of a Node, and any will do.
  start_proxy "${nodes[0]}"
}

isolate_files
hostname control-plane
make_bridge switch 0
make_credentials
unpack_images
start_api_server
start_the_rest

wait_for_any
fail_for "$ended"
