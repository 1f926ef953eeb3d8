#!/usr/bin/env bash
# Fills a folder with the image's files: the bundle, the Node on the PATH, and what bin/coxswain calls.
# The Dockerfile and the build without Docker both run this.
set -euo pipefail
umask 022

root=${1:?usage: rootfs.sh FOLDER}
checkout=$(cd "$(dirname "$0")/../.." && pwd)
source "$checkout/hack/image/libraries.sh"

if [[ ! -f $checkout/dist/coxswain.mjs ]]; then
  echo "image: there is no bundle in dist/; run 'make build'" >&2
  exit 1
fi

copy_program "$root" node /usr/local/bin
copy_program "$root" sh /bin
copy_program "$root" readlink /bin

home=$root/opt/coxswain
install -D "$checkout/bin/coxswain" "$home/bin/coxswain"
install -m 644 "$checkout/LICENSE" "$home/"
mkdir "$home/dist"
cp -R "$checkout"/dist/{coxswain.mjs,chunks} "$home/dist/"
find "$home/dist" -name '*.map' -delete
chmod -R a+rX "$home"

node_licence=$(dirname "$(realpath "$(type -P node)")")/../LICENSE
if [[ -f $node_licence ]]; then install -D -m 644 "$node_licence" "$root/usr/local/share/doc/node/LICENSE"; fi

mkdir -p "$root/etc"
echo 'coxswain:x:65532:65532::/nonexistent:/bin/false' >"$root/etc/passwd"
echo 'coxswain:x:65532:' >"$root/etc/group"
