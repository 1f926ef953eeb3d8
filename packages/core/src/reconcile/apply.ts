// Carries out the two halves of a plan.
import type { Effect, Problem } from '@coxswain/sdk';
import { messageOf } from '../base/errors.ts';
import { inParallel } from '../base/in-parallel.ts';
import { isStarted, suspendLifecycleOf } from '../plan/child-state.ts';
import type { PatchOperation } from '../plan/guarded-patch.ts';
import { startsPods, type StopWrite, type Write } from '../plan/writes.ts';
import { isWorthRetrying, problemFrom } from '../plugin/problems.ts';
import type { WriteResult } from './cluster.ts';
import { send, type ReconcileContext } from './context.ts';
import { merge, type Result } from './result.ts';
import { CONFLICT_REQUEUE_MS } from './timings.ts';
import { writeEventsOf } from './write-events.ts';

/** A quota that refuses one pod will refuse the next thousand. */
const REFUSALS_BEFORE_GIVING_UP = 3;

const DROPPED_FIELDS_NAMED = 10;

/** The plan was made without knowing what holds that name, or for another spec, or for a gang that cannot form. */
const ENDS_PLAN: readonly WriteResult['outcome'][] = ['already-exists', 'cancelled', 'not-rendered'];

export const CONFLICT: Result = { hadConflict: true, requeueAfterMs: CONFLICT_REQUEUE_MS };

export interface Applied {
  result: Result;
  /** Some write changed what is stored. */
  isChanged: boolean;
}

type Sent = [Write, WriteResult];

/** Sends each write, whatever becomes of the others. */
export async function applyEach(context: ReconcileContext, stops: readonly StopWrite[]): Promise<Applied> {
  const sent: Sent[] = [];
  // A suspended child is the evidence from which a restarted operator finishes a stop, so those go first.
  const ordered = stops.toSorted((a, b) => Number(b.action === 'suspend') - Number(a.action === 'suspend'));
  await inParallel(ordered, async (write) => {
    if (!context.signal?.aborted) sent.push([write, unlessUndone(write, await send(context, write))]);
    return true;
  });
  const { result, isChanged } = conclude(context, sent);
  // Nothing but a retry will stop the pods, whatever the refusal.
  return { result: result.problems?.length ? { ...result, retry: true } : result, isChanged };
}

/** A mutating webhook can accept a suspend and undo it. Sending it again at once would never end. */
function unlessUndone({ action, kind }: StopWrite, result: WriteResult): WriteResult {
  const stored = action === 'suspend' && result.outcome === 'written' ? result.object : undefined;
  return stored && isStarted(kind, stored)
    ? { outcome: 'refused', message: 'a policy or webhook undid it' }
    : result;
}

/** Sends each stage once those before it have succeeded. A change of the workload's spec cancels what is left. */
export async function applyStages(context: ReconcileContext, stages: readonly Write[][]): Promise<Applied> {
  const sent: Sent[] = [];
  let confirmation: Promise<WriteResult | undefined> | undefined;
  let isAbandoned = false;
  let hasFailed = false as boolean;
  const { width } = context.cluster;
  const renderAndSend = senderInOrder(context);

  const sendOne = async (write: Write): Promise<boolean> => {
    if (isAbandoned || context.signal?.aborted) return false;
    const objection = startsPods(write) ? await (confirmation ??= objectionToStarts(context)) : undefined;
    const result = objection ?? (await renderAndSend(write));
    sent.push([write, result]);
    isAbandoned ||= ENDS_PLAN.includes(result.outcome);
    hasFailed ||= result.outcome !== 'written' && !(write.action === 'update' && write.incidental);
    return result.outcome === 'written';
  };
  for (const stage of stages) {
    await inParallel(
      stage.filter(({ action }) => action !== 'create'),
      sendOne,
      { width },
    );
    const untried = new Set<Write>(stage.filter(({ action }) => action === 'create'));
    const create = (write: Write): Promise<boolean> => (untried.delete(write), sendOne(write));
    const cautiously = { slowStart: true, giveUpAfter: REFUSALS_BEFORE_GIVING_UP, width };
    await inParallel([...untried], create, cautiously);
    // From the other end too, or a few children that are always refused would starve all those after them.
    await inParallel([...untried].reverse(), create, cautiously);
    if (hasFailed) break;
  }
  return conclude(context, sent);
}

/** Builds late patches in turn. After one that fails, no later child is resumed for a gang that cannot form. */
function senderInOrder(context: ReconcileContext): (write: Write) => Promise<WriteResult> {
  const sendNow = (write: Write): Promise<WriteResult> => send(context, write, { isCancellable: true });
  let latest: Promise<readonly PatchOperation[]> = Promise.resolve([]);
  return (write) => {
    if (write.action !== 'resume' || !write.render) return sendNow(write);
    const { render } = write;
    latest = latest.then(() => context.cluster.run(render));
    return latest.then(
      (changes) => sendNow({ ...write, changes }),
      (error: unknown) => ({ outcome: 'not-rendered', error }),
    );
  };
}

/** A queue suspends a child before we may hear that it evicted the parent, so the cache alone will not do. */
async function objectionToStarts({ cluster }: ReconcileContext): Promise<WriteResult | undefined> {
  try {
    return (await cluster.confirmSpec()) ? undefined : { outcome: 'cancelled' };
  } catch (error) {
    return { outcome: 'refused', message: messageOf(error) };
  }
}

function conclude(context: ReconcileContext, sent: readonly Sent[]): Applied {
  context.signal?.throwIfAborted();
  const changes = sent.flatMap(([write, result]) =>
    result.outcome === 'written' && result.isChanged ? write : [],
  );
  const events = new Set(changes.flatMap(({ event }) => event ?? []));
  if (events.size > 0)
    context.cluster.announce([...events].map((event) => ({ type: 'event', severity: 'Normal', ...event })));
  context.cluster.announce(writeEventsOf(context.active.plugin, changes));
  const failures = sent.flatMap(([write, result]) => failureOf(context, write, result) ?? []);
  const summary: Result = {
    problems: failures.flatMap(({ problems = [] }) => problems),
    retry: failures.some(({ retry }) => retry),
    isStale: failures.some(({ isStale }) => isStale),
    awaitsChildren: changes.some(isAnsweredByController),
    effects: droppedFieldWarnings(sent),
  };
  return {
    result: merge(
      summary,
      failures.find((each) => each === CONFLICT),
    ),
    isChanged: changes.length > 0,
  };
}

/** A NetworkPolicy that has lost a misspelled field may allow everything, so that must not pass in silence. */
function droppedFieldWarnings(sent: readonly Sent[]): Effect[] {
  const byKind = new Map<string, Effect>();
  for (const [{ kind, name }, result] of sent) {
    if (result.outcome !== 'written' || !result.dropped?.length || byKind.has(kind.kind)) continue;
    const fields = result.dropped.slice(0, DROPPED_FIELDS_NAMED).join(', ');
    const more = result.dropped.length > DROPPED_FIELDS_NAMED ? ' and more' : '';
    const message = `The API server does not know ${fields}${more}, and stored ${kind.kind} ${name} without that.`;
    byKind.set(kind.kind, { type: 'warning', reason: 'FieldsDropped', message });
  }
  return [...byKind.values()];
}

function isAnsweredByController({ action, kind }: Write): boolean {
  const isTransition = action === 'create' || action === 'suspend' || action === 'resume';
  return isTransition && suspendLifecycleOf(kind) !== undefined;
}

const FAILURES = {
  create: 'FailedCreate',
  update: 'FailedUpdate',
  delete: 'FailedDelete',
} satisfies Record<NonNullable<Problem['child']>['action'], string>;

function failureOf({ active }: ReconcileContext, write: Write, result: WriteResult): Result | undefined {
  switch (result.outcome) {
    case 'written':
      return undefined;
    case 'conflict':
      return CONFLICT;
    case 'already-exists':
    case 'cancelled':
      return { isStale: true, retry: true };
    case 'not-rendered':
      return {
        problems: [problemFrom(result.error, active.plugin.name)],
        retry: isWorthRetrying(result.error),
      };
    case 'refused': {
      const { code, invalidFields } = result;
      const removes = write.action === 'delete' || write.action === 'evict';
      const action = write.action === 'create' ? 'create' : removes ? 'delete' : 'update';
      const verb = write.action === 'resume' ? 'update' : write.action;
      const isNamed = active.plugin.events?.reportsWrites && action !== 'update';
      const problem: Problem = {
        type: 'refused',
        reason: FAILURES[action] + (isNamed ? write.kind.kind : ''),
        message: `Cannot ${verb} ${write.kind.kind} ${write.name}: ${result.message}`,
        child: { kind: write.kind.kind, name: write.name, action },
        ...(code !== undefined && { code }),
        ...(invalidFields && { invalidFields }),
      };
      // An edit that a child cannot take is reported once. A resume may only be early, so it is tried again.
      return { problems: [problem], retry: !(write.action === 'update' && invalidFields) };
    }
  }
}
