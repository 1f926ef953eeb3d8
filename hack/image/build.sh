#!/usr/bin/env bash
# build.sh NAME:TAG ARCHIVE. Builds the operator's image, with Docker if an engine answers, and saves it.
set -euo pipefail

name=${1:?usage: build.sh NAME:TAG ARCHIVE}
archive=$(realpath -m "${2:?usage: build.sh NAME:TAG ARCHIVE}")
cd "$(dirname "$0")/../.."
mkdir -p "$(dirname "$archive")"

if docker info >/dev/null 2>&1; then
  docker build --tag "$name" .
  docker save --output "$archive" "$name"
else
  root=$(mktemp -d)
  trap 'rm -rf "$root"' EXIT
  chmod 755 "$root"
  hack/image/rootfs.sh "$root"
  node hack/image/pack.ts "$name" "$root" Dockerfile "$archive"
fi
echo "Built $name: ${archive#"$PWD/"} ($(du -m "$archive" | cut -f1) MiB)"
