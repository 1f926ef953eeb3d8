version=5.8.1
programs=(kustomize)
conda_packages=("kustomize==$version")

download() {
  local release=${KUSTOMIZE_MIRROR:-https://github.com/kubernetes-sigs/kustomize/releases/download}/kustomize%2Fv$version
  local archive=kustomize_v${version}_linux_$architecture.tar.gz
  fetch_verified "$release/$archive" "$release/checksums.txt"
  tar -xzf "$archive" --no-same-owner
  install -m 755 kustomize "$prefix/bin/"
}
