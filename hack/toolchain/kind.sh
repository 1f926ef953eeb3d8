version=0.31.0
programs=(kind)
conda_packages=("kubernetes-kind==$version")

download() {
  local program=${KIND_MIRROR:-https://github.com/kubernetes-sigs/kind/releases/download}/v$version/kind-linux-$architecture
  fetch_verified "$program" "$program.sha256sum"
  install -m 755 "${program##*/}" "$prefix/bin/kind"
}
