#!/usr/bin/env bash
# node.sh STATE NAME N. The first process of a node. Only init.sh may start it. It succeeds when it is switched off.
set -euo pipefail

if (($$ != 1)); then
  echo 'node.sh changes mounts and the network, so it runs only in namespaces of its own' >&2
  exit 1
fi

state=$1 name=$2 number=$3
here=$(cd "$(dirname "$0")" && pwd)
source "$here/cgroups.sh"
source "$here/layout.sh"
source "$here/programs.sh"
logs=$state/logs/$name

if [[ ${4:-} != joined ]]; then
  join_cgroups "$state/nodes/$name/cgroups"
  exec unshare --cgroup "$here/node.sh" "$state" "$name" "$number" joined
fi
cd "$state/nodes/$name"

isolate_files() {
  mount_cgroups_as_roots cgroups
  mkdir -p var-lib/coxswain-shared "$logs/var-log"
  mount --bind var-lib /var/lib
  mount --bind "$state/shared" /var/lib/coxswain-shared
  mount --bind "$logs/var-log" /var/log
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
}

join_network() {
  hostname "$name"
  make_bridge cni0 "$number"
  ip link set uplink master cni0 up
  mkdir /run/cni-config
  sed "s/NODE/$number/g" "$here/network.conflist" >/run/cni-config/network.conflist
}

off_switch() { read -r _ <off; }

isolate_files
join_network
start containerd --config "$here/containerd.toml"
# The kubelet gives up if nothing answers.
until ctr version >/dev/null 2>&1; do
  kill -0 $! 2>/dev/null || fail_for containerd
  sleep 0.2
done
start kubelet --config="$here/kubelet.yaml" --kubeconfig="$state/kubeconfig" --node-ip="10.244.$number.1" \
  --node-labels="coxswain.test/${name%-*}=true"
start_proxy "$name"
start off_switch

wait_for_any
[[ $ended == off_switch ]] || fail_for "$ended"
# The link goes first. A machine that loses power closes no connection, so its peers hear only silence.
ip link delete uplink
