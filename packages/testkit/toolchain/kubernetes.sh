case "${KUBERNETES_VERSION:-1.34}" in
  1.34 | 1.34.3) version=1.34.3 ;;
  1.33 | 1.33.4) version=1.33.4 ;;
  *) fail "KUBERNETES_VERSION is '$KUBERNETES_VERSION'; it must be 1.34 or 1.33" ;;
esac
programs=(kube-apiserver kube-controller-manager kube-scheduler kubectl)
conda_packages=("kubernetes-server==$version" "kubernetes-client==$version")

download() {
  local release=${KUBERNETES_MIRROR:-https://dl.k8s.io/release}/v$version/bin/linux/$architecture program
  for program in "${programs[@]}"; do
    fetch_verified "$release/$program" "$release/$program.sha256"
    install -m 755 "$program" "$prefix/bin/"
  done
}
