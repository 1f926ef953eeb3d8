# A one-node cluster with a real kubelet, for a machine with root and no Docker engine.

state=$COXSWAIN_TOOLS_DIR/e2e-cluster/local
kubeconfig=$state/kubeconfig
audit_log=$state/logs/audit.log

cluster_check() {
  ((EUID == 0)) || fail 'with no Docker engine the cluster runs on this machine itself, which needs root'
  case $state/ in
    /run/* | /var/lib/* | /var/log/*) fail "the cluster mounts over /run, /var/lib and /var/log, so it cannot live in $state" ;;
  esac
  local need missing=()
  for need in containerd=containerd runc=runc nft=nftables ip=iproute2 openssl=openssl \
    /usr/lib/cni/bridge=containernetworking-plugins; do
    command -v "${need%=*}" >/dev/null || missing+=("${need#*=}")
  done
  if ((${#missing[@]} > 0)); then
    command -v apt-get >/dev/null || fail "install these first: ${missing[*]}"
    step "Installing ${missing[*]} with apt-get"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
  fi
  hack/toolchain.sh etcd kubernetes-node coredns
}

# The supervisor holds this lock for as long as it lives, so a process id is never trusted after its end.
cluster_exists() { [[ -f $state.lock ]] && ! flock --nonblock "$state.lock" true; }

cluster_up() {
  local pause owner=$$
  pause=$(e2e/images/build.sh pause)
  cluster_down
  mkdir -p "$state/logs"
  chmod 700 "$state"
  if $keep; then owner=; fi
  {
    flock 9
    # In a session of its own, Ctrl-C misses it, and logs can still be saved.
    setsid hack/cluster/local/supervise.sh "$state" $owner </dev/null >"$state/logs/cluster.log" 2>&1 8>&- &
  } 9>"$state.lock"

  local deadline=$((SECONDS + 300))
  until is_node_ready 2>/dev/null; do
    cluster_exists || fail "the cluster did not start: $(cat "$state/logs/cluster.log")"
    ((SECONDS < deadline)) || fail 'the node did not become ready in five minutes'
    sleep 1
  done
  cluster_load "$pause"
}

is_node_ready() {
  [[ -f $kubeconfig ]] && cluster_run kubectl wait node/local-node --for=condition=Ready --timeout=0 >/dev/null
}

cluster_exec() { KUBECONFIG=$kubeconfig exec nsenter --target "$(<"$state/namespaces.pid")" --net "$@"; }

cluster_load() {
  nsenter --target "$(<"$state/namespaces.pid")" --mount ctr --namespace k8s.io images import "$1" >/dev/null
}

cluster_save_logs() { cp -R "$state/logs" "$1/cluster"; }

cluster_down() {
  if cluster_exists; then
    kill "$(<"$state/supervisor.pid")"
    flock "$state.lock" true
  fi
  # Left only by a supervisor that was killed.
  if [[ -f $state/cgroups ]]; then (source hack/cluster/local/cgroups.sh && remove_cgroups "$state/cgroups"); fi
  rm -rf "$state" "$state.lock"
}
