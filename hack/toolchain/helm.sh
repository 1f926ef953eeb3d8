version=4.2.0
programs=(helm)
conda_packages=("kubernetes-helm==$version")

download() {
  local archive=helm-v$version-linux-$architecture.tar.gz
  local url=${HELM_MIRROR:-https://get.helm.sh}/$archive
  fetch_verified "$url" "$url.sha256sum"
  tar -xzf "$archive" --no-same-owner
  install -m 755 "linux-$architecture/helm" "$prefix/bin/"
}
