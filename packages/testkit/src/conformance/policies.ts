// What an administrator's admission policies do to children. A trial opts in through labels on its namespace.
import { jobs, setPath } from '@coxswain/sdk';
import type { ApiKind, ChildKind, KubeObject, PlacedTemplate, StringMap } from '@coxswain/sdk';
import { isKeptWhileStopped, ownedKindsOf, podTemplatesIn } from './declared.ts';
import type { Subject } from './subject.ts';

export const OUR_KEYS = 'coxswain.dev/';
const DOMAIN = 'policy.conformance.test';

export type PolicyName = 'pin-to-pool' | 'strip-our-keys' | 'like-1-36';

export interface Policy {
  name: PolicyName;
  operations: readonly ('CREATE' | 'UPDATE')[];
  kinds: readonly ApiKind[];
  /** In CEL. Other requests do not reach `mutate`. */
  condition?: string;
  mutate(object: KubeObject): void;
}

export function namespaceLabelsFor(names: readonly PolicyName[]): StringMap {
  return Object.fromEntries(names.map((name) => [`${DOMAIN}/${name}`, 'true']));
}

export function policiesFor(subject: Subject): Policy[] {
  const kinds = subject.plugins.flatMap((plugin) => ownedKindsOf(subject, plugin));
  return [
    pinToPool(kinds.filter(isKeptWhileStopped)),
    { name: 'strip-our-keys', operations: ['CREATE', 'UPDATE'], kinds, mutate: removeOurKeys },
    LIKE_1_36,
  ];
}

export function removeOurKeys({ metadata }: KubeObject): void {
  for (const map of [metadata.labels, metadata.annotations] as (StringMap | undefined)[]) {
    for (const key in map) if (key.startsWith(OUR_KEYS)) delete map[key];
  }
}

/** Each kind has its own, so that a key that a Job gets cannot stand in for one that the Job's owner lost. */
export function pinOf({ kind }: { kind: string }): string {
  return `${DOMAIN}/${kind.toLowerCase()}`;
}

/** Only at creation, so nothing puts back what the operator removes. */
function pinToPool(kinds: readonly ChildKind[]): Policy {
  const mutate = (object: KubeObject): void => {
    const key = pinOf(object);
    const kind = kinds.find((candidate) => candidate.kind === object.kind) as ChildKind;
    for (const template of podTemplatesIn(kind, object)) {
      const { nodeSelector, tolerations = [], schedulingGates = [] } = template.spec ?? {};
      Object.assign((template.spec ??= {}), {
        nodeSelector: { ...nodeSelector, [key]: 'true' },
        tolerations: [...tolerations, { key, operator: 'Exists' }],
        schedulingGates: [...schedulingGates, { name: key }],
      } satisfies PlacedTemplate['spec']);
    }
  };
  return { name: 'pin-to-pool', operations: ['CREATE'], kinds, mutate };
}

function saysSuspended(job: 'object' | 'oldObject'): string {
  const isTrue = `${job}.status.conditions.exists(each, each.type == 'Suspended' && each.status == 'True')`;
  return `(has(${job}.status.conditions) && ${isTrue})`;
}

/** From Kubernetes 1.36 the Job controller removes the start time in the write that sets Suspended=True. */
const LIKE_1_36: Policy = {
  name: 'like-1-36',
  operations: ['UPDATE'],
  kinds: [{ ...jobs, plural: 'jobs/status' }],
  condition: `${saysSuspended('object')} && !${saysSuspended('oldObject')}`,
  mutate: (job) => setPath(job, ['status', 'startTime'], undefined),
};
