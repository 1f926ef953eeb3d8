# The programs of the control plane, or of one node. If one of them ends, so does the whole.

declare -A programs

# start PROGRAM ARGUMENT... Its output goes to a file in "$logs".
start() {
  "$@" >>"$logs/$1.log" 2>&1 &
  programs[$!]=$1
}

# Sets `ended` to the name of the first program that ends.
wait_for_any() {
  local id
  wait -n -p id "${!programs[@]}" || true
  ended=${programs[$id]}
}

fail_for() {
  echo "$1 has ended:" >&2
  tail -n 12 "$logs/$1.log" >&2
  exit 1
}

# start_proxy NODE. The limits of connection tracking belong to the whole machine, so they are left alone.
start_proxy() {
  start kube-proxy --kubeconfig="$state/kubeconfig" --hostname-override="$1" --proxy-mode=nftables \
    --cluster-cidr=10.244.0.0/16 --oom-score-adj=0 --conntrack-max-per-core=0 --conntrack-min=0 \
    --conntrack-tcp-timeout-established=0 --conntrack-tcp-timeout-close-wait=0
}
