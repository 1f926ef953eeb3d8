# One cgroup in each hierarchy holds the whole cluster, so that all of its cgroups can be found and removed.
# Each node has one inside it.

is_cgroup_v2() { [[ -f /sys/fs/cgroup/cgroup.controllers ]]; }

# plan_cgroups NAME prints a line "MOUNT_POINT CGROUP" for each hierarchy.
plan_cgroups() {
  local point type options controllers path
  if is_cgroup_v2; then
    # Here a cgroup that holds processes, as ours does, cannot give controllers to its children.
    echo "/sys/fs/cgroup /sys/fs/cgroup/$1"
    return
  fi
  findmnt --uniq --raw --noheadings --types cgroup,cgroup2 --output TARGET,FSTYPE,OPTIONS | while read -r point type options; do
    while IFS=: read -r _ controllers path; do
      if [[ $type$controllers == cgroup2 || ,$options, == *,"$controllers",* ]]; then
        echo "$point $point${path%/}/$1"
      fi
    done </proc/self/cgroup
  done
}

# join_cgroups PLAN_FILE
join_cgroups() {
  local cgroup setting
  while read -r _ cgroup; do
    mkdir "$cgroup"
    for setting in cpuset.cpus cpuset.mems; do
      if [[ -f $cgroup/../$setting ]]; then cat "$cgroup/../$setting" >"$cgroup/$setting"; fi
    done
    echo "$BASHPID" >"$cgroup/cgroup.procs"
  done <"$1"
}

# A cgroup competes as one process, but the cluster's holds many programs and the pods. A busy machine would starve it.
favour_cgroups() {
  local cgroup
  while read -r _ cgroup; do
    if [[ -f $cgroup/cpu.shares ]]; then echo 8192 >"$cgroup/cpu.shares"; fi
    if [[ -f $cgroup/cpu.weight ]]; then echo 800 >"$cgroup/cpu.weight"; fi
  done <"$1"
}

# In a private mount namespace, makes those cgroups look like the roots.
mount_cgroups_as_roots() {
  local point cgroup
  while read -r point cgroup; do mount --bind "$cgroup" "$point"; done <"$1"
  if is_cgroup_v2; then
    mkdir /sys/fs/cgroup/init
    echo 1 >/sys/fs/cgroup/init/cgroup.procs
    sed -E 's/\S+/+&/g' /sys/fs/cgroup/cgroup.controllers >/sys/fs/cgroup/cgroup.subtree_control
  fi
}

# A cgroup stays busy for a moment after its last process was killed.
remove_cgroups() {
  local cgroup attempt
  while read -r _ cgroup; do
    for ((attempt = 0; attempt < 100; attempt++)); do
      [[ -d $cgroup ]] || break
      find "$cgroup" -depth -type d -delete 2>/dev/null || sleep 0.1
    done
    [[ ! -d $cgroup ]] || echo "e2e: cannot remove the cgroup $cgroup" >&2
  done <"$1"
}
