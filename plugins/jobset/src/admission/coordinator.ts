import { labelValueFault } from '@coxswain/sdk';
import type { Finding } from '@coxswain/sdk';
import { entriesOf, isIndexed, replicasOf } from '../entries.ts';
import { coordinatorEndpoint } from '../names.ts';
import type { JobSet } from '../resource.ts';
import { invalidIf, noSuchEntry } from './findings.ts';

const FIELD = 'spec.coordinator';

export function* checkCoordinator(jobSet: JobSet): Iterable<Finding> {
  const { coordinator } = jobSet.spec;
  if (!coordinator) return;
  const { replicatedJob, jobIndex = 0, podIndex = 0 } = coordinator;
  const endpoint = coordinatorEndpoint(jobSet) ?? '';
  const labelFault = labelValueFault(endpoint);
  yield* invalidIf(
    FIELD,
    endpoint,
    labelFault && `is its address, which goes in a label and so ${labelFault}`,
  );

  const entry = entriesOf(jobSet).find(({ name }) => name === replicatedJob);
  if (!entry) {
    yield noSuchEntry(`${FIELD}.replicatedJob`, replicatedJob);
    return;
  }
  yield* checkIndex('jobIndex', jobIndex, 'replicas', replicasOf(entry));
  const completions = entry.template.spec?.completions;
  if (isIndexed(entry) && completions !== undefined) {
    yield* checkIndex('podIndex', podIndex, 'completions', completions);
  } else {
    yield* invalidIf(
      `${FIELD}.replicatedJob`,
      replicatedJob,
      'must have completionMode Indexed and set completions',
    );
  }
}

function* checkIndex(name: string, index: number, limitName: string, limit: number): Iterable<Finding> {
  if (index >= 0 && index < limit) return;
  const message = `must be at least 0 and below the replicated job's ${limitName} (${limit})`;
  yield { type: 'Invalid', field: `${FIELD}.${name}`, message };
}
