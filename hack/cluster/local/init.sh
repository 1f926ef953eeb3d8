#!/usr/bin/env bash
# init.sh STATE. The first process of the one-node cluster. Only supervise.sh may start it.
set -euo pipefail

if (($$ != 1)); then
  echo 'init.sh changes mounts and the network, so it runs only in namespaces of its own' >&2
  exit 1
fi

state=$1
here=$(cd "$(dirname "$0")" && pwd)
source "$here/cgroups.sh"

if [[ ${2:-} != joined ]]; then
  join_cgroups "$state/cgroups"
  exec unshare --cgroup "$0" "$state" joined
fi

readonly address=10.244.0.1 services=10.96.0.0/16
cd "$state"

isolate_files() {
  mount_cgroups_as_roots cgroups
  mkdir var-lib logs/node
  mount --bind var-lib /var/lib
  mount --bind logs/node /var/log
  mount -t tmpfs tmpfs /run
  # The kubelet insists on these values, which belong to the whole machine. It gets files that say so.
  local setting
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    local key=${setting%=*}
    echo "${setting#*=}" >"/run/${key##*/}"
    if [[ -e /proc/sys/$key ]]; then mount --bind "/run/${key##*/}" "/proc/sys/$key"; fi
  done
  mount --make-rshared /
  mkdir /run/cni-config
  cp "$here/network.conflist" /run/cni-config/
}

# There is no route out.
make_network() {
  hostname local-node
  ip link set lo up
  # With no address of its own, a bridge changes it whenever a pod comes or goes.
  ip link add cni0 address 02:00:0a:f4:00:01 type bridge
  ip address add "$address/24" dev cni0
  ip link set cni0 up
  ip route add "$services" dev cni0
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

declare -A programs
start() {
  "$@" >"logs/$1.log" 2>&1 &
  programs[$!]=$1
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
    --audit-policy-file="$here/../audit-policy.yaml" --audit-log-path=logs/audit.log
  until kubectl --kubeconfig=kubeconfig get --raw=/readyz >/dev/null 2>&1; do
    kill -0 $!
    sleep 0.5
  done
}

start_the_rest() {
  local client=(--kubeconfig=kubeconfig --leader-elect=false --secure-port=0 --kube-api-qps=200 --kube-api-burst=400)
  start kube-controller-manager "${client[@]}" --root-ca-file=apiserver.crt --flex-volume-plugin-dir=/run/volume-plugins
  start kube-scheduler "${client[@]}"
  start kubelet --config="$here/kubelet.yaml" --kubeconfig=kubeconfig --node-ip="$address" \
    --node-labels=coxswain.test/spot=true,coxswain.test/on-demand=true
  # Connection tracking limits belong to the whole machine too.
  start kube-proxy --kubeconfig=kubeconfig --proxy-mode=nftables --cluster-cidr=10.244.0.0/24 --oom-score-adj=0 \
    --conntrack-max-per-core=0 --conntrack-min=0 --conntrack-tcp-timeout-established=0 --conntrack-tcp-timeout-close-wait=0
  start coredns -conf "$here/Corefile"
}

isolate_files
make_network
make_credentials
start containerd --config "$here/containerd.toml"
start_api_server
start_the_rest

# If one program ends, so does the cluster.
wait -n -p ended "${!programs[@]}" || true
echo "${programs[$ended]} has ended:" >&2
tail -n 5 "logs/${programs[$ended]}.log" >&2
exit 1
