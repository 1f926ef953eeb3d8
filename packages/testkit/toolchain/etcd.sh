version=3.4.16
programs=(etcd etcdctl)
conda_packages=("etcd==$version")

download() {
  local release=${ETCD_MIRROR:-https://github.com/etcd-io/etcd/releases/download}/v$version
  local folder=etcd-v$version-linux-$architecture
  fetch_verified "$release/$folder.tar.gz" "$release/SHA256SUMS"
  tar -xzf "$folder.tar.gz" --no-same-owner
  install -m 755 "$folder/etcd" "$folder/etcdctl" "$prefix/bin/"
}
