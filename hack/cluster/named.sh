# A cluster that the user names. The tests kill and upgrade the operator, so it must have none of its own.

state=$COXSWAIN_TOOLS_DIR/e2e-cluster/named
kubeconfig=$state/kubeconfig
audit_log=${E2E_AUDIT_LOG:-}
registry=${E2E_REGISTRY:-}
# A registry's tag can be stale on a node.
pull_policy=Always

cluster_check() {
  local setting
  for setting in E2E_KUBECONFIG E2E_CONTEXT E2E_REGISTRY; do
    [[ -n ${!setting:-} ]] || fail "a named cluster needs E2E_KUBECONFIG, E2E_CONTEXT and E2E_REGISTRY; $setting is not set"
  done
  hack/toolchain.sh crane
  mkdir -p "$state"
  chmod 700 "$state"
  kubectl config view --kubeconfig "$E2E_KUBECONFIG" --context "$E2E_CONTEXT" --minify --flatten >"$kubeconfig"
  cluster_run kubectl version >/dev/null
  cluster_exists && return

  local found pool
  found=$(cluster_run kubectl get --ignore-not-found --output name namespace/coxswain-system "${crds[@]}")
  [[ -z $found ]] || fail "the context $E2E_CONTEXT is in use, and the tests would disturb it: it has ${found//$'\n'/, }"
  for pool in spot on-demand; do
    found=$(cluster_run kubectl get nodes --selector "coxswain.test/$pool=true" --output name)
    [[ -n $found ]] || fail "no node of the context $E2E_CONTEXT has the label coxswain.test/$pool=true"
  done
  found=$(cluster_run kubectl get nodes --selector coxswain.test/spot=true,coxswain.test/on-demand=true --output name)
  [[ -z $found ]] || fail "a move must change node, but these are both spot and on-demand: ${found//$'\n'/, }"
}

crds=(
  crd/jobsets.jobset.x-k8s.io crd/mpijobs.kubeflow.org crd/pathwaysjobs.pathways-job.pathways.domain
  crd/{trainjobs,trainingruntimes,clustertrainingruntimes}.trainer.kubeflow.org crd/pytorchjobs.kubeflow.org
  crd/workloadhistories.coxswain.dev
)

# Whether an earlier run left its install there.
cluster_exists() {
  [[ -n $(cluster_run kubectl get namespaces --selector coxswain.test/operator --output name) ]]
}

cluster_up() { :; }

cluster_exec() { KUBECONFIG=$kubeconfig exec "$@"; }

cluster_load() { crane push "$1" "$registry/$2:e2e" >/dev/null; }

cluster_switch_node() { fail 'the nodes of a named cluster are never switched on or off'; }

cluster_save_logs() { :; }

cluster_down() {
  if cluster_exists; then
    cluster_run kubectl delete namespaces --selector coxswain.test/scenario
    cluster_run kubectl delete nodes,validatingwebhookconfigurations --selector coxswain.test/scenario
    cluster_run helm uninstall coxswain --namespace coxswain-system --ignore-not-found
    cluster_run kubectl delete mutatingwebhookconfigurations,validatingwebhookconfigurations \
      --selector app.kubernetes.io/name=coxswain
    cluster_run kubectl delete --ignore-not-found "${crds[@]}" namespace/coxswain-system
  fi
  rm -rf "$state"
}
