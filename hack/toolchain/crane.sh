version=0.21.6
programs=(crane)
conda_packages=("crane==$version")

download() {
  local release=${CRANE_MIRROR:-https://github.com/google/go-containerregistry/releases/download}/v$version
  local archive=go-containerregistry_Linux_${architecture/amd64/x86_64}.tar.gz
  fetch_verified "$release/$archive" "$release/checksums.txt"
  tar -xzf "$archive" --no-same-owner -C "$prefix/bin" crane
}
