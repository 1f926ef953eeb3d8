import { controllerUidOf, equalJson, getKey, pods, setPath } from '@coxswain/sdk';
import type { Companion, Finding, KubernetesTypes, Pod, Reader, WebhookRoute } from '@coxswain/sdk';
import { KEYS } from '../keys.ts';
import { isLeader, jobNameOf, leaderDomain, topologyOf } from '../placement/leaders.ts';

type Requirements = KubernetesTypes['LabelSelector']['matchExpressions'];

const route: WebhookRoute = {
  operations: ['CREATE'],
  objectSelector: { matchExpressions: [{ key: KEYS.jobSetName, operator: 'Exists' }] },
};

export const podWebhooks: Companion<Pod> = {
  kind: pods,
  admission: {
    defaults: placePod,
    validate: checkFollower,
    refusal: 'Forbidden',
    mutating: { ...route, name: 'mpod.kb.io', path: '/mutate--v1-pod' },
    validating: {
      ...route,
      name: 'vpod.kb.io',
      path: '/validate--v1-pod',
      annotation: KEYS.exclusiveTopology,
    },
  },
};

function placePod(pod: Pod, reader: Reader): void {
  const { annotations = {} } = pod.metadata;
  if (!(KEYS.jobSetName in annotations) || KEYS.nodeSelectorStrategy in annotations) return;
  const { priority } = pod.spec;
  // A label value cannot start with a hyphen.
  if (priority !== undefined)
    setPath(pod, ['metadata', 'labels', KEYS.priority], String(priority).replace('-', 'minus-'));

  const topology = topologyOf(pod);
  if (topology === undefined) return;
  if (isLeader(pod)) {
    claimDomain(pod, topology);
  } else {
    const leader = domainFor(pod, topology, reader);
    if ('domain' in leader) setPath(pod, ['spec', 'nodeSelector', topology], leader.domain);
  }
}

/** Only Jobs of equal priority keep each other out, so that a more important one can still preempt. */
function claimDomain(leader: Pod, topologyKey: string): void {
  const ownJob = [leader.metadata.labels?.[KEYS.jobKey] ?? ''];
  const addTerm = (side: 'podAffinity' | 'podAntiAffinity', matchExpressions: Requirements): void => {
    const term = { labelSelector: { matchExpressions }, topologyKey, namespaceSelector: {} };
    const terms = leader.spec.affinity?.[side]?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
    if (terms.some((other) => equalJson(other, term))) return;
    setPath(
      leader,
      ['spec', 'affinity', side, 'requiredDuringSchedulingIgnoredDuringExecution'],
      [...terms, term],
    );
  };
  addTerm('podAffinity', [{ key: KEYS.jobKey, operator: 'In', values: ownJob }]);
  addTerm('podAntiAffinity', [
    { key: KEYS.jobKey, operator: 'Exists' },
    { key: KEYS.jobKey, operator: 'NotIn', values: ownJob },
    { key: KEYS.priority, operator: 'In', values: [leader.metadata.labels?.[KEYS.priority] ?? ''] },
  ]);
}

function* checkFollower(pod: Pod, reader: Reader): Iterable<Finding> {
  const topology = topologyOf(pod);
  if (topology === undefined || isLeader(pod)) return;
  const field = 'spec.nodeSelector';
  const leader = domainFor(pod, topology, reader);
  if ('obstacle' in leader) {
    yield { type: 'Forbidden', field, message: `${leader.obstacle}; the Job controller will try again` };
  } else if (getKey(pod.spec.nodeSelector, topology) !== leader.domain) {
    yield {
      type: 'Required',
      field,
      message: `must select ${topology}=${leader.domain}, where the leader pod is`,
    };
  }
}

function domainFor(follower: Pod, topology: string, reader: Reader): ReturnType<typeof leaderDomain> {
  return leaderDomain({ name: jobNameOf(follower), uid: controllerUidOf(follower) }, topology, reader);
}
