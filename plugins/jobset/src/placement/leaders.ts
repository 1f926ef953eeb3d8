import { controllerUidOf, defineLookup, getKey, nodes, pods } from '@coxswain/sdk';
import type { KubeObject, Pod, Reader } from '@coxswain/sdk';
import { KEYS, pickKeys } from '../keys.ts';
import { leaderTopology } from './strategy.ts';

const JOB_NAME_PARTS = [KEYS.jobSetName, KEYS.entryName, KEYS.jobIndex];

/**
 * The live pods under leader-based placement. Leaders are grouped apart from followers, so that admitting a
 * follower costs the same in a Job of any size.
 */
export const placedPods = defineLookup<Pod>({
  kind: pods,
  labelSelector: KEYS.jobSetName,
  groupBy(pod) {
    if (topologyOf(pod) === undefined || !isLive(pod)) return undefined;
    return isLeader(pod) ? `leaders/${jobNameOf(pod)}` : `followers/${controllerUidOf(pod) ?? ''}`;
  },
  trim(pod) {
    const topology = topologyOf(pod);
    if (topology === undefined || !isLive(pod)) return {};
    return {
      metadata: {
        labels: pickKeys(pod.metadata.labels, JOB_NAME_PARTS),
        annotations: pickKeys(pod.metadata.annotations, [
          KEYS.jobSetName,
          KEYS.exclusiveTopology,
          KEYS.completionIndex,
        ]),
      },
      spec: isLeader(pod)
        ? { nodeName: pod.spec.nodeName }
        : { nodeSelector: pickKeys(pod.spec.nodeSelector, [topology]) },
    };
  },
});

export const nodeLabels = defineLookup({
  kind: nodes,
  trim: ({ metadata }) => ({ metadata: { labels: metadata.labels } }),
});

/** The node label whose value the pod shares with its leader, if it is placed that way. */
export function topologyOf({ metadata: { annotations } }: Pod): string | undefined {
  return annotations?.[KEYS.jobSetName] === undefined ? undefined : leaderTopology(annotations);
}

export function isLeader(pod: Pod): boolean {
  return pod.metadata.annotations?.[KEYS.completionIndex] === '0';
}

export function jobNameOf(pod: Pod): string {
  return JOB_NAME_PARTS.map((key) => pod.metadata.labels?.[key] ?? '').join('-');
}

export function followersOf(job: KubeObject, reader: Reader): readonly Pod[] {
  return reader.list(placedPods, `followers/${job.metadata.uid}`);
}

/** The value of `topology` on the node of a Job's leader, or why that cannot be known now. */
export function leaderDomain(
  job: { name: string; uid: string | undefined },
  topology: string,
  reader: Reader,
): { domain: string } | { obstacle: string } {
  const [leader, ...rivals] = reader.list(placedPods, `leaders/${job.name}`);
  const subject = `the leader pod of Job ${job.name}`;
  if (!leader) return { obstacle: `${subject} does not exist yet` };
  if (rivals.length > 0) return { obstacle: `Job ${job.name} has ${rivals.length + 1} live leader pods` };
  if (job.uid === undefined || controllerUidOf(leader) !== job.uid) {
    return { obstacle: `${subject} has another owner, such as the Job of an earlier attempt` };
  }
  const { nodeName } = leader.spec;
  if (!nodeName) return { obstacle: `${subject} is not yet placed on a node` };
  const node = reader.get(nodeLabels, nodeName);
  if (!node) return { obstacle: `${subject} is on node ${nodeName}, which does not exist` };
  const domain = getKey(node.metadata.labels, topology);
  if (domain === undefined)
    return { obstacle: `${subject} is on node ${nodeName}, which has no label ${topology}` };
  return { domain };
}

function isLive(pod: Pod): boolean {
  return pod.metadata.deletionTimestamp === undefined && pods.isFinished?.(pod) !== true;
}
