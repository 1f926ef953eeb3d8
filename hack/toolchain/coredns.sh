version=1.8.4
programs=(coredns)
conda_packages=("coredns==$version")

download() {
  local release=${COREDNS_MIRROR:-https://github.com/coredns/coredns/releases/download}/v$version
  local archive=coredns_${version}_linux_$architecture.tgz
  fetch_verified "$release/$archive" "$release/$archive.sha256"
  tar -xzf "$archive" --no-same-owner -C "$prefix/bin" coredns
}
