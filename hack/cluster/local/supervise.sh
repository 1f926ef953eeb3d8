#!/usr/bin/env bash
# supervise.sh STATE [OWNER_PID]. Runs the cluster until SIGTERM, or until the owner is gone.
#
# The cluster has its own PID, mount and network namespaces. When its first process dies the kernel kills
# all others, and the mounts and the network go with them. Only cgroups and files are left to remove.
set -euo pipefail

state=$1
owner=${2:-$$}
here=$(dirname "$0")
source "$here/cgroups.sh"

echo $$ >"$state/supervisor.pid"
plan_cgroups "coxswain-e2e-$$" >"$state/cgroups"

# Descriptor 9 is the lock that says that this process lives, so its children must not hold it.
setpriv --pdeathsig KILL unshare --pid --fork --kill-child --mount-proc --net --uts --ipc \
  "$here/init.sh" "$state" 9>&- &
cluster=$!
echo "$cluster" >"$state/namespaces.pid"

stopping=false
trap 'stopping=true' TERM INT HUP
while ! $stopping && [[ -d /proc/$owner && -d /proc/$cluster ]]; do sleep 0.2 9>&- || true; done

kill -KILL "$cluster" 2>/dev/null || true
wait || true
remove_cgroups "$state/cgroups"
rm -rf "$state"/{var-lib,nodes,shared,cgroups}
