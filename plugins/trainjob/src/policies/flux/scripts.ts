import { CURVE, CURVE_FILE, SHARED, SOFTWARE } from './paths.ts';

export interface FluxCluster {
  /** A host's name is this, followed by its index. */
  hostPrefix: string;
  domain: string;
  nodes: number;
  /** On each node. */
  tasks: number;
  gpus: number;
  device: string;
  queuePolicy: string;
}

const VIEW = `${SHARED}/view`;
const CONFIG = `${SHARED}/config`;
const BROKER_CONFIG = `${CONFIG}/etc/flux/config`;
const SYSTEM = `${CONFIG}/etc/flux/system`;
const CERTIFICATE = `${CONFIG}/etc/curve/${CURVE_FILE}`;
const RUN = `${CONFIG}/run/flux`;
const STATE = `${CONFIG}/var/lib/flux`;

/** Runs in the image that holds Flux, and leaves Flux and its configuration on the shared volume. */
export function initScript(cluster: FluxCluster): string {
  return `#!/bin/bash
set -eu

mkdir -p ${VIEW} ${SHARED}/software ${BROKER_CONFIG} ${SYSTEM}/cron.d
mkdir -p ${CONFIG}/etc/curve ${RUN} ${STATE}
printf '%s' ${shellWord(brokerConfig(cluster))} > ${BROKER_CONFIG}/broker.toml

# A Spack view is a tree of links into the software directory, so the trainer needs both.
cp -Rf /opt/views/._view/*/. ${VIEW}/
cp -Rf ${SOFTWARE}/. ${SHARED}/software/
`;
}

/** Runs in the trainer's image. It may run again in the same pod, after the container has failed. */
export function entrypointScript(cluster: FluxCluster): string {
  const { hostPrefix, nodes, tasks, gpus } = cluster;
  const hardware = `--cores=${range(tasks)}${gpus > 0 ? ` --gpu=${range(gpus)}` : ''}`;
  const size = `-N ${nodes} -n ${nodes * tasks}${gpus > 0 ? ` -g ${gpus}` : ''}`;
  return `#!/bin/bash
set -eu

cp -Rf ${SHARED}/software/. ${SOFTWARE}/

# The view comes last, so that the image's own programs win.
export PATH="$PATH:${VIEW}/bin"
for packages in ${VIEW}/lib/python3*/site-packages; do
  if [ -d "$packages" ]; then export PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}$packages"; fi
done
export FLUX_RC_EXTRA=${VIEW}/etc/flux/rc1.d

# For a shell opened with kubectl exec: source this file, then run: flux proxy "$fluxsocket" bash
printf 'export %s=%q\\n' PATH "$PATH" PYTHONPATH "\${PYTHONPATH:-}" \\
  LD_LIBRARY_PATH "\${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${VIEW}/lib" \\
  fluxsocket local://${RUN}/local > ${SHARED}/flux-view.sh

# Flux refuses a certificate that anyone but its owner can read.
install -m 0400 ${CURVE}/${CURVE_FILE} ${CERTIFICATE}
flux R encode --hosts=${shellWord(hostList(cluster))} ${hardware} > ${SYSTEM}/R

broker=(
  -Stbon.fanout=256
  -Srundir=${RUN}
  -Slocal-uri=local://${RUN}/local
  -Sstatedir=${STATE}
  -Scron.directory=${SYSTEM}/cron.d
  -Slog-stderr-mode=local
)

if [ "$(hostname)" != ${shellWord(`${hostPrefix}0`)} ]; then
  until flux start -o --config ${BROKER_CONFIG} "\${broker[@]}"; do
    echo 'Could not join the lead broker. Trying again in 15 seconds.' >&2
    sleep 15
  done
  exit 0
fi

# The command is split at white space. Nothing in it is expanded or evaluated.
set -f
set -- $*

if [ $# -eq 0 ]; then exec flux broker --config-path ${BROKER_CONFIG} "\${broker[@]}"; fi
exec flux start -o --config ${BROKER_CONFIG} "\${broker[@]}" flux run ${size} "$@"
`;
}

function brokerConfig(cluster: FluxCluster): string {
  return `[access]
allow-guest-user = true
allow-root-owner = true

[bootstrap]
hosts = [{ host = ${tomlString(hostList(cluster))} }]
default_port = 8050
default_bind = ${tomlString(`tcp://${cluster.device}:%p`)}
default_connect = ${tomlString(`tcp://%h.${cluster.domain}:%p`)}
curve_cert = "${CERTIFICATE}"

[resource]
path = "${SYSTEM}/R"

[sched-fluxion-qmanager]
queue-policy = ${tomlString(cluster.queuePolicy)}
`;
}

function hostList({ hostPrefix, nodes }: FluxCluster): string {
  return `${hostPrefix}[${range(nodes)}]`;
}

function range(count: number): string {
  return count > 1 ? `0-${count - 1}` : '0';
}

function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** TOML's escapes are JSON's, except that it also wants one for DEL. */
function tomlString(text: string): string {
  return JSON.stringify(text).replaceAll('\u007f', '\\u007f');
}
