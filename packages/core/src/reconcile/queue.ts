// For a kind whose place in the queue the core keeps. Each function here does nothing for any other kind.
import type { Problem } from '@coxswain/sdk';
import type { Keeper } from '../plan/input.ts';
import type { Write } from '../plan/writes.ts';
import { queueingOf } from '../queue/queueing.ts';
import { applyEach, applyStages } from './apply.ts';
import { attempt, read, send, type ReconcileContext } from './context.ts';
import { merge, type Result } from './result.ts';
import { OBSTACLE_POLL_MS } from './timings.ts';

/** No state needs more writes than this. Kueue's answers bring new reconciles. */
const MAX_STEPS = 6;

/** Runs after the stops and the status, so that neither waits for a Kueue that is down. */
export async function keepPlaceInQueue(context: ReconcileContext, soFar: Result): Promise<Result> {
  const { keeper } = queueingOf(context.active.plugin);
  if (!keeper || soFar.isStale) return {};
  // A create or a resume with no answer may have started pods that no cache shows yet.
  const isUnsure = soFar.problems?.some(
    ({ type, child, code }) => type === 'refused' && child && code === undefined,
  );
  return attempt(context, async () => {
    let result = await forceStops(context, keeper, soFar);
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const step = await read(context, (input) => keeper.nextStepOf(input));
      if (!step) return result;
      if ('waitsFor' in step) return merge(result, step);
      if (!('action' in step)) return merge(result, { problems: [step], requeueAfterMs: pollFor(step) });
      const isRefused =
        step.action === 'create' && soFar.problems?.some(({ reason }) => reason === 'NotListedInKueue');
      if (isRefused) return result;
      if (isUnsure && !(await read(context, ({ parent }) => !parent.suspended))) return result;
      const applied = await applyStages(context, [[step]]);
      result = merge(result, withPoll(applied.result));
      if (!applied.isChanged) return result;
    }
    return result;
  });
}

/** No watch shows that a read works again, or that Kueue has been installed. */
function pollFor({ type, reason }: Problem): number | undefined {
  return type !== 'blocked' || reason === 'QueueNotInstalled' ? OBSTACLE_POLL_MS : undefined;
}

/** Back-off alone would grow to minutes while Kueue is down, and a preemptor waits for the release. */
function withPoll(result: Result): Result {
  return result.problems?.length ? merge(result, { requeueAfterMs: OBSTACLE_POLL_MS }) : result;
}

/** Whether the queue would take the children that these writes start. */
export async function objectionOfQueue(
  context: ReconcileContext,
  stages: readonly Write[][],
): Promise<Result | undefined> {
  const { keeper } = queueingOf(context.active.plugin);
  if (!keeper) return undefined;
  const found = await attempt(context, () =>
    read(context, ({ parent: { workload, standing } }) => ({
      workload,
      samples: standing?.isInstalled ? keeper.samplesOf(stages, workload) : [],
    })),
  );
  const { workload, samples = [] } = found;
  if (!workload) return found;
  for (const sample of samples) {
    const tried = await send(context, sample, { isCancellable: true });
    if (tried.outcome === 'refused' && tried.code === undefined) {
      const message = `Cannot try a ${sample.kind.kind} in a dry run: ${tried.message}`;
      return { problems: [{ type: 'refused', reason: 'FailedCreate', message }], retry: true };
    }
    // The write itself reports a refusal.
    if (tried.outcome !== 'written' || !tried.object) continue;
    const problem = keeper.objectionToSample(sample.kind, tried.object, workload);
    if (problem) return { problems: [problem], requeueAfterMs: OBSTACLE_POLL_MS };
  }
  return undefined;
}

async function forceStops(
  context: ReconcileContext,
  keeper: Keeper,
  { problems = [] }: Result,
): Promise<Result> {
  if (problems.length === 0) return {};
  const { stops, requeueAfterMs } = await read(context, (input) => keeper.forcedStopsOf(input, problems));
  return merge({ requeueAfterMs }, (await applyEach(context, stops)).result);
}

/** Whether it has a place in the queue that lets no pod run. */
export async function isHeldByQueue(context: ReconcileContext): Promise<boolean> {
  if (!queueingOf(context.active.plugin).keeper) return false;
  const { isHeld = false } = await attempt(context, () =>
    read(context, ({ parent }) => ({ isHeld: parent.suspended && parent.standing?.hasPlace === true })),
  );
  return isHeld;
}
