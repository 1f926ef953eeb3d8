#!/usr/bin/env bash
# build.sh NAME. Builds a workload image of recipes.sh, unless it is cached, and prints its archive's path.
set -euo pipefail
umask 022

name=${1:?usage: build.sh NAME}
images=$(cd "$(dirname "$0")" && pwd)
checkout=$images/../..
source "$checkout/hack/image/libraries.sh"
source "$images/recipes.sh"

cache=${COXSWAIN_TOOLS_DIR:-$checkout/.tools}/e2e-images
version=$(cat "$images"/* "$checkout/hack/image/libraries.sh" | sha256sum | cut -c1-12)
archive=$cache/$name-$version.tar

if [[ ! -f $archive ]]; then
  echo "Building the image $name" >&2
  mkdir -p "$cache"
  rm -f "$cache/$name"-*.tar
  root=$(mktemp -d "$cache/root.XXXXXX")
  trap 'rm -rf "$root"' EXIT
  chmod 755 "$root"
  "image_$name" >&2
  node "$checkout/hack/image/pack.ts" "coxswain.test/$name:e2e" "$root" "$images/Dockerfile" "$archive"
fi
echo "$archive"
