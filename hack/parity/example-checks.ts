import { setTimeout as sleep } from 'node:timers/promises';
import {
  configMaps,
  equalJson,
  horizontalPodAutoscalers,
  jobs,
  persistentVolumeClaims,
  pods,
  secrets,
  services,
} from '@coxswain/sdk';
import type { ApiKind } from '@coxswain/sdk';
import type { Event } from '@coxswain/testkit';
import { checkApplies } from './apply-checks.ts';
import { compareChildren, recordedForm } from './compare-children.ts';
import type { Recording } from './compare-children.ts';
import { deliberate, kinds, loadPlugin } from './kinds.ts';
import { checkRenderings } from './render-checks.ts';
import { passes } from './report.ts';
import type { Outcome } from './report.ts';
import { create, podGroups, withStage } from './stage.ts';
import type { Stage } from './stage.ts';
import type { Example } from './upstream.ts';

const events: ApiKind<Event> = { group: '', version: 'v1', kind: 'Event', plural: 'events' };
const namespaces: ApiKind = {
  group: '',
  version: 'v1',
  kind: 'Namespace',
  plural: 'namespaces',
  clusterScoped: true,
};

const CHILD_KINDS = [
  configMaps,
  horizontalPodAutoscalers,
  jobs,
  persistentVolumeClaims,
  podGroups,
  pods,
  secrets,
  services,
];

// Nothing announces that the operator is done, and a child too many must be seen, so the children have to stand
// still for a while: briefly when they are right, and longer before they are declared wrong.
const POLL_MS = 500;
const STILL_POLLS_TO_PASS = 3;
const STILL_POLLS_TO_FAIL = 20;
const MAX_POLLS = 120;

/** An example after it was sent to the API server. */
interface Submitted extends Example {
  uids: string[];
  refusal?: string;
}

export async function checkExamples(examples: Example[]): Promise<Outcome[]> {
  const needed = kinds.filter((kind) => examples.some(({ name }) => name.startsWith(`${kind.name}-`)));
  const plugins = await Promise.all(new Set(needed.flatMap((kind) => kind.plugins)).values().map(loadPlugin));
  return withStage(plugins, async (stage) => {
    const submitted = await Promise.all(examples.map((example) => submit(stage, example)));
    const outcomes = await settledOutcomes(stage, submitted);
    const made = await recordChildren(stage, submitted);
    const runs = examples.map((example, index) => ({
      example,
      namespace: namespaceOf(example.name),
      made: made[index] ?? {},
    }));
    return [
      ...(await Promise.all(outcomes.map((outcome) => withWarnings(stage, outcome)))),
      ...(await checkRenderings(stage, plugins, runs)),
      ...(await checkApplies(stage, examples)),
    ];
  });
}

function namespaceOf(example: string): string {
  return example.slice(0, 63);
}

async function submit(stage: Stage, example: Example): Promise<Submitted> {
  const namespace = namespaceOf(example.name);
  await stage.cluster.client.create(namespaces, { metadata: { name: namespace } });
  const uids: string[] = [];
  try {
    for (const manifest of example.manifests) uids.push(await create(stage, manifest, namespace));
    return { ...example, uids };
  } catch (error) {
    return { ...example, uids, refusal: String(error) };
  }
}

async function settledOutcomes(stage: Stage, examples: Submitted[]): Promise<Outcome[]> {
  let previous: Recording[] = [];
  for (let polls = 1, still = 0; ; polls++) {
    const current = await recordChildren(stage, examples);
    still = equalJson(current, previous) ? still + 1 : 0;
    const outcomes = examples.map((example, index) => judge(example, current[index] ?? {}));
    if (
      still >=
      (outcomes.every((outcome) => passes(outcome, deliberate)) ? STILL_POLLS_TO_PASS : STILL_POLLS_TO_FAIL)
    )
      return outcomes;
    if (polls === MAX_POLLS) throw new Error("The operator keeps changing the examples' children.");
    previous = current;
    await sleep(POLL_MS);
  }
}

/** For each example, everything in its namespace but the example itself. */
async function recordChildren(stage: Stage, examples: Submitted[]): Promise<Recording[]> {
  const lists = await Promise.all(
    [...CHILD_KINDS, ...stage.kinds].map(async (kind) =>
      (await stage.cluster.client.list(kind)).map((object) => ({ kind, object })),
    ),
  );
  const byNamespace = Map.groupBy(lists.flat(), ({ object }) => object.metadata.namespace);
  return examples.map(({ name, uids }) =>
    Object.fromEntries(
      (byNamespace.get(namespaceOf(name)) ?? [])
        .filter(({ object }) => !uids.includes(object.metadata.uid))
        .map(({ kind, object }) => [`${kind.plural}/${object.metadata.name}`, recordedForm(object)]),
    ),
  );
}

function judge({ name: check, refusal, recording }: Submitted, children: Recording): Outcome {
  if (refusal !== undefined) return { check, differences: [], error: `It was refused. ${refusal}` };
  if (recording) return { check, differences: [...compareChildren(children, recording)] };
  const made = Object.keys(children).sort();
  return made.some((child) => child.startsWith(`${jobs.plural}/`))
    ? { check, differences: [], notes: [`Upstream makes nothing from it. We make ${made.join(', ')}.`] }
    : { check, differences: [], error: 'It has no recording, and must at least lead to a Job.' };
}

/** A missing child is usually explained by an Event. */
async function withWarnings({ cluster }: Stage, outcome: Outcome): Promise<Outcome> {
  if (passes(outcome, deliberate)) return outcome;
  const selection = { namespace: namespaceOf(outcome.check), fieldSelector: 'type=Warning' };
  const warnings = await cluster.client.list(events, selection);
  return { ...outcome, notes: warnings.map(({ reason, message }) => `Warning Event ${reason}: ${message}`) };
}
