import { defineLookup, type Lookup, type Reader } from '@coxswain/sdk';
import { GROUP } from '../names.ts';
import { clusterTrainingRuntimes, trainingRuntimes, type Runtime, type TrainJob } from '../resource.ts';

export const runtimeLookups: readonly Lookup<Runtime>[] = [
  defineLookup({ kind: clusterTrainingRuntimes }),
  defineLookup({ kind: trainingRuntimes }),
];

/** The reference with the schema's defaults. A TrainJob may be stored with no spec at all. */
export function runtimeRefOf({ spec }: TrainJob): Required<TrainJob['spec']['runtimeRef']> {
  const { runtimeRef } = spec as Partial<TrainJob['spec']>;
  return { name: '', apiGroup: GROUP, kind: clusterTrainingRuntimes.kind, ...runtimeRef };
}

function lookupFor(trainJob: TrainJob): Lookup<Runtime> | undefined {
  const { apiGroup, kind } = runtimeRefOf(trainJob);
  return runtimeLookups.find((lookup) => lookup.kind.group === apiGroup && lookup.kind.kind === kind);
}

export function liveRuntime(trainJob: TrainJob, reader: Reader): Runtime | undefined {
  const lookup = lookupFor(trainJob);
  return lookup && reader.get(lookup, runtimeRefOf(trainJob).name);
}

/** What is wrong with the group and kind that the TrainJob refers to, if anything. */
export function runtimeKindFault(trainJob: TrainJob): string | undefined {
  if (lookupFor(trainJob)) return undefined;
  const { apiGroup, kind } = runtimeRefOf(trainJob);
  return `${kind}.${apiGroup} is not supported; use ClusterTrainingRuntime or TrainingRuntime of ${GROUP}`;
}

export function missingRuntimeMessage(trainJob: TrainJob): string {
  const { kind, name } = runtimeRefOf(trainJob);
  const place = kind === trainingRuntimes.kind ? ` in namespace ${trainJob.metadata.namespace}` : '';
  return `${kind} "${name}" does not exist${place}; create it first`;
}
