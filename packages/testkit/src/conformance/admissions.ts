import { equalJson, type PlacedTemplate, type StringMap } from '@coxswain/sdk';

/** Marks all that the suite's queue puts on a pod template. */
const MARK = 'queue.conformance.test/';
const SERIAL = `${MARK}admission`;
/** Kueue annotates each template that it admits with this. It is the same in every admission. */
const KUEUE_WORKLOAD = 'kueue.x-k8s.io/workload';

/** They share no key, so whatever is left of one shows beside the other. */
export const POOLS = ['spot', 'reserved'] as const;
export type Pool = (typeof POOLS)[number];

export interface Admission {
  pool: Pool;
  /** Counts a workload's admissions, from 1. */
  serial: number;
}

/** The five fields that a queue edits. */
interface Fields {
  labels: StringMap;
  annotations: StringMap;
  nodeSelector: StringMap;
  tolerations: { key?: string; operator?: string }[];
  schedulingGates: { name: string }[];
}

function fieldsFor({ pool, serial }: Admission): Fields {
  const key = MARK + pool;
  return {
    labels: { [key]: 'true' },
    annotations: { [key]: 'true', [SERIAL]: String(serial) },
    nodeSelector: { [key]: 'true' },
    // The reserved pool has neither, so that a move there must remove whole fields.
    tolerations: pool === 'spot' ? [{ key, operator: 'Exists' }] : [],
    schedulingGates: pool === 'spot' ? [{ name: key }] : [],
  };
}

function fieldsIn({ metadata, spec }: PlacedTemplate, whose: 'queue' | 'owner'): Fields {
  const isChosen = (key = ''): boolean => key.startsWith(MARK) === (whose === 'queue');
  const chosenOf = (map: StringMap = {}): StringMap =>
    Object.fromEntries(Object.entries(map).filter(([key]) => isChosen(key)));
  return {
    labels: chosenOf(metadata?.labels),
    annotations: chosenOf(metadata?.annotations),
    nodeSelector: chosenOf(spec?.nodeSelector),
    tolerations: (spec?.tolerations ?? []).filter(({ key }) => isChosen(key)),
    schedulingGates: (spec?.schedulingGates ?? []).filter(({ name }) => isChosen(name)),
  };
}

function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** Takes any earlier admission off a template, in place, and puts this one on. */
export function place(template: PlacedTemplate, admission: Admission | undefined): void {
  const own = fieldsIn(template, 'owner');
  const added = admission && fieldsFor(admission);
  delete own.annotations[KUEUE_WORKLOAD];
  if (added) added.annotations[KUEUE_WORKLOAD] = 'conformance';
  Object.assign((template.metadata ??= {}), {
    labels: unlessEmpty({ ...own.labels, ...added?.labels }),
    annotations: unlessEmpty({ ...own.annotations, ...added?.annotations }),
  });
  Object.assign((template.spec ??= {}), {
    nodeSelector: unlessEmpty({ ...own.nodeSelector, ...added?.nodeSelector }),
    tolerations: unlessEmpty([...own.tolerations, ...(added?.tolerations ?? [])]),
    schedulingGates: unlessEmpty([...own.schedulingGates, ...(added?.schedulingGates ?? [])]),
  });
}

export function serialOf(pod: PlacedTemplate): number {
  return Number(pod.metadata?.annotations?.[SERIAL]);
}

export function carriesExactly(pod: PlacedTemplate, admission: Admission): boolean {
  return equalJson(fieldsIn(pod, 'queue'), fieldsFor(admission));
}

/** The spec of a pool's ResourceFlavor. */
export function flavorOf(pool: Pool): { nodeLabels: StringMap; tolerations: Fields['tolerations'] } {
  const { nodeSelector, tolerations } = fieldsFor({ pool, serial: 0 });
  return { nodeLabels: nodeSelector, tolerations };
}

/** It has all of this flavor, and nothing of the other. */
export function isOnFlavor(pod: PlacedTemplate, pool: Pool): boolean {
  const { nodeSelector, tolerations } = fieldsIn(pod, 'queue');
  return equalJson({ nodeLabels: nodeSelector, tolerations }, flavorOf(pool));
}

export function describeMarks(pod: PlacedTemplate): string {
  return JSON.stringify(fieldsIn(pod, 'queue')).replaceAll(MARK, '');
}
