import { equalJson, getPath, type KubeObject, type Pod } from '@coxswain/sdk';
import { isLive } from '../nodes/pod-match.ts';
import { conditionsOf, outcomeOf } from './outcome.ts';
import { nameOf, type Managed, type Scene } from './scene.ts';
import { timeless } from './status.ts';
import type { Trial } from './trial.ts';

const UID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;

/** What two runs of one sample must agree on, by the name of each part. */
export type Snapshot = Record<string, unknown>;

/** Without what sets one trial apart from another. */
export function portableText(trial: Trial, text: string): string {
  return text.replaceAll(trial.namespace, '<namespace>').replace(UID, '<uid>');
}

function portable(trial: Trial, snapshot: Snapshot): Snapshot {
  return JSON.parse(portableText(trial, JSON.stringify(snapshot))) as Snapshot;
}

/** A Deployment's pods are named after a hash of their template, which holds the serial of the admission. */
function familyOf({ metadata: { generateName, name, labels } }: Pod): string {
  const hash = labels?.['pod-template-hash'];
  return hash && generateName ? generateName.replace(`-${hash}-`, '-') : (generateName ?? name);
}

/** The scheduling fields of the live pods. Of labels and annotations only the keys, as values may hash the namespace. */
export function placementOf(trial: Trial): Snapshot {
  const live = new Set(trial.scene.pods.filter(isLive).map(({ metadata }) => metadata.uid));
  const fieldsOf = ({ metadata, spec }: Pod): Snapshot => ({
    labels: Object.keys(metadata.labels ?? {}).sort(),
    annotations: Object.keys(metadata.annotations ?? {}).sort(),
    nodeSelector: spec.nodeSelector,
    tolerations: spec.tolerations,
    schedulingGates: spec.schedulingGates,
    nodeAffinity: spec.affinity?.nodeAffinity,
  });
  const pods = Object.groupBy(
    trial.witness.pods.filter(({ metadata }) => live.has(metadata.uid)),
    (pod) => `the placement of the pods ${familyOf(pod)}`,
  );
  return portable(
    trial,
    Object.fromEntries(Object.entries(pods).map(([name, all]) => [name, all?.map(fieldsOf)])),
  );
}

export function snapshotOf(trial: Trial): Snapshot {
  const { scene, witness } = trial;
  const made = Object.entries(Object.groupBy(witness.created, ({ kind }) => kind));
  return portable(trial, {
    ...placementOf(trial),
    'the list of children': scene.members.map(({ object }) => nameOf(object)).sort(),
    'the number of objects ever made': Object.fromEntries(made.map(([kind, all]) => [kind, all?.length])),
    ...Object.fromEntries(
      scene.managed.flatMap((managed) => [statusOf(managed.workload), ...fieldsInStep(scene, managed)]),
    ),
  });
}

/** A false condition only tells which states a reconcile happened to see, so it counts as absent. */
function statusOf(workload: KubeObject & { status?: object }): [string, unknown] {
  const conditions = conditionsOf(workload)
    .filter(({ status }) => status === 'True')
    .map(({ type, reason }) => `${type} (${reason})`);
  return [
    `the status of ${nameOf(workload)}`,
    timeless({ ...workload.status, conditions: conditions.sort() }),
  ];
}

function fieldsInStep(scene: Scene, managed: Managed): [string, unknown][] {
  const { plugin, workload } = managed;
  if (outcomeOf(plugin, workload)) return [];
  const observed = scene.observedBy(managed);
  return [...plugin.children(workload, observed)].flatMap(({ kind, name, keptInStep = [] }) =>
    // A Secret's data is random, and must not reach a failure's message.
    (kind.kind === 'Secret' ? [] : keptInStep).map((field): [string, unknown] => [
      `${field} of ${kind.kind} ${name}`,
      getPath(observed.child(kind, name), field.split('.')),
    ]),
  );
}

/** `other` says whose the expected snapshot is, such as "an undisturbed run". */
export function* differences(actual: Snapshot, expected: Snapshot, other: string): Iterable<string> {
  for (const part of Object.keys({ ...expected, ...actual })) {
    if (equalJson(actual[part], expected[part])) continue;
    yield `${part} is ${JSON.stringify(actual[part])}, but in ${other} ${JSON.stringify(expected[part])}`;
  }
}
