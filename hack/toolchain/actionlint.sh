version=1.7.12
programs=(actionlint)
conda_packages=("actionlint==$version")

download() {
  local release=${ACTIONLINT_MIRROR:-https://github.com/rhysd/actionlint/releases/download}/v$version
  local archive=actionlint_${version}_linux_$architecture.tar.gz
  fetch_verified "$release/$archive" "$release/actionlint_${version}_checksums.txt"
  tar -xzf "$archive" --no-same-owner -C "$prefix/bin" actionlint
}
