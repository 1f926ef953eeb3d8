version=2.42.0
programs=(promtool)
# conda-forge's Prometheus comes without promtool.
conda_packages=()

# Unpacks Debian's build here, with package lists of its own, so it needs no root and starts no service.
# The rules need no particular version, and a release of Debian has only one.
unpack_from_apt() {
  local apt=(-qq -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o "APT::Sandbox::User=$(id -un)")
  local package=prometheus
  mkdir -p lists/partial cache
  apt-get "${apt[@]}" update || fail 'apt-get could not read its package lists'
  # Later releases have split it off.
  [[ -z $(apt-cache "${apt[@]}" search --names-only '^promtool$') ]] || package=promtool
  apt-get "${apt[@]}" download "$package" || fail "apt-get could not download $package"
  dpkg-deb --extract "$package"_*.deb unpacked
  install -m 755 unpacked/usr/bin/promtool "$prefix/bin/"
}

download() {
  if command -v apt-get >/dev/null; then
    unpack_from_apt
    return
  fi
  local release=${PROMETHEUS_MIRROR:-https://github.com/prometheus/prometheus/releases/download}/v$version
  local folder=prometheus-$version.linux-$architecture
  fetch_verified "$release/$folder.tar.gz" "$release/sha256sums.txt"
  tar -xzf "$folder.tar.gz" --no-same-owner
  install -m 755 "$folder/promtool" "$prefix/bin/"
}
