#!/usr/bin/env bash
# build.sh COMMIT FOLDER unpacks a commit of this repository into FOLDER, and builds its command there.
set -euo pipefail
commit=$1
folder=$2
cd "$(dirname "$0")/../.."

if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
  echo "The release $commit is not in this checkout's history. In a shallow clone, run: git fetch --unshallow" >&2
  exit 1
fi

# FOLDER appears in one step, so that a killed run leaves nothing that looks built.
mkdir -p "$(dirname "$folder")"
attempt=$(mktemp -d "$folder.XXXXXX")
trap '[[ $folder -ef $attempt ]] || rm -rf "$attempt"' EXIT
echo "Building the release $commit" >&2
git archive "$commit" | tar -x -C "$attempt"
cd "$attempt"
pnpm install --frozen-lockfile --config.update-notifier=false --loglevel=error >&2
node hack/build.ts
ln -sn "$(basename "$attempt")" "$folder" 2>/dev/null || [[ -e $folder ]]
