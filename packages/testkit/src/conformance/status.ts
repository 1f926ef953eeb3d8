import { equalJson, getPath, isConditionTrue, isJsonObject } from '@coxswain/sdk';
import { conditionsOf, outcomeOf } from './outcome.ts';
import { nameOf, type Scene } from './scene.ts';

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/;
/** The names under which a queue looks for the counts of what runs. */
const COUNTS = ['active', 'ready', 'running'];
/** What a service calls its counts, and the conditions that say that it serves. */
const SERVICE_COUNTS = [...COUNTS, 'replicas', 'readyReplicas', 'availableReplicas'];
const SERVING = ['Running', 'Ready', 'Available'];

/** Without times and empty values, neither of which two runs need agree on. */
export function timeless(value: unknown): unknown {
  if (typeof value === 'string') return TIME.test(value) ? undefined : value;
  if (Array.isArray(value)) return value.length > 0 ? value.map(timeless) : undefined;
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([key, entry]) => [key, timeless(entry)] as const);
  return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined));
}

/** Each stored status is what its plugin says of the children as they really are. */
export function* statusIsCurrent(scene: Scene): Iterable<string> {
  for (const managed of scene.managed) {
    const { plugin, workload } = managed;
    const isFinished = outcomeOf(plugin, workload) !== undefined;
    const observed = scene.observedBy(managed);
    if (!isFinished && plugin.decide?.(workload, observed))
      yield `${nameOf(workload)} has a decision to store`;
    for (const [field, value] of Object.entries(plugin.status(workload, observed))) {
      // The core pins these, whatever the plugin goes on to say.
      if (isFinished && field === 'conditions') continue;
      const [stored, wanted] = [getPath(workload, ['status', field]), value].map(timeless);
      if (equalJson(stored, wanted)) continue;
      yield `status.${field} of ${nameOf(workload)} is ${JSON.stringify(stored)}, and its plugin says ${JSON.stringify(wanted)}`;
    }
  }
}

function* countsIn(
  value: unknown,
  path: string,
  names: readonly string[],
): Iterable<[path: string, count: number]> {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, entry] of Object.entries(value)) {
    if (typeof entry === 'number' && names.includes(key)) yield [`${path}.${key}`, entry];
    else yield* countsIn(entry, `${path}.${key}`, names);
  }
}

/** The status agrees with the pods, by the usual names of counts and conditions and without asking the plugin. */
export function* statusTells(scene: Scene, state: 'running' | 'stopped'): Iterable<string> {
  const { workload } = scene.top;
  const { neverFinishes } = scene.subject;
  const counts = [...countsIn(workload.status, 'status', neverFinishes ? SERVICE_COUNTS : COUNTS)];
  const positive = counts.filter(([, count]) => count > 0);
  if (state === 'stopped') {
    for (const [path, count] of positive) yield `${path} is ${count} although no pod runs`;
  } else if (counts.length > 0 && positive.length === 0) {
    yield `${counts.map(([path]) => path).join(', ')} is 0 although pods run`;
  }
  const whileRunning = neverFinishes ? SERVING : ['Running'];
  for (const untrue of state === 'stopped' ? whileRunning : ['Suspended']) {
    if (isConditionTrue(conditionsOf(workload), untrue))
      yield `the condition ${untrue} is true although it is ${state}`;
  }
}
