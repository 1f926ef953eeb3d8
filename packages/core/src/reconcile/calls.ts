// A reconcile says which probes and actions it wants, and uses the results that have arrived. It waits for none.
import type { Plugin, Problem, Workload } from '@coxswain/sdk';
import { callsOf, hasCalls } from '../plugin/calls.ts';
import { keepingOutcome, withStatus } from '../plugin/status.ts';
import type { CallState } from './cluster.ts';
import { attempt, read, type ReconcileContext } from './context.ts';
import type { Result } from './result.ts';
import { writeStatus } from './status.ts';

const FAILURES = { probe: 'ProbeFailed', action: 'ActionFailed', finalize: 'FinalizeFailed' };

export function unstoredResults(states: readonly CallState[]): CallState[] {
  return states.filter(({ call, result, isStored }) => call.type === 'action' && result && !isStored);
}

export function withResults(plugin: Plugin, workload: Workload, states: readonly CallState[]): Workload {
  const next = states.reduce((sofar, { result }) => withStatus(sofar, result?.value), workload);
  return keepingOutcome(plugin, workload, next);
}

export function failuresOf(states: readonly CallState[]): Problem[] {
  return states.flatMap(({ call, error }) => {
    const message = `The ${call.title} failed, and is tried again: ${error}`;
    return error === undefined ? [] : { type: 'refused', reason: FAILURES[call.type], message };
  });
}

/** Like a decision, an action's result is stored before anything acts on it. */
export async function storeResults(context: ReconcileContext): Promise<Result> {
  const { active, cluster } = context;
  const arrived = unstoredResults(cluster.calls.states());
  if (arrived.length === 0) return {};
  return attempt(context, async () => {
    const draft = await read(context, ({ parent: { workload: stored }, observed }) => ({
      stored,
      next: withResults(active.plugin, stored, arrived),
      observed,
    }));
    const { isStatusStored, ...result } = await writeStatus(context, draft, 'an action has a result');
    if (isStatusStored) cluster.calls.noteStored(arrived);
    return result;
  });
}

/** Runs after the status is stored, so that no action acts on what a crash could take back. `isIdle`: none is due. */
export async function requestCalls(
  context: ReconcileContext,
  soFar: Result,
): Promise<Result & { isIdle?: boolean }> {
  const { active, cluster } = context;
  if (!hasCalls(active.plugin)) return { isIdle: true };
  if (soFar.isStale || soFar.hadConflict) return {};
  return attempt(context, async () => {
    const calls = await read(
      context,
      ({ parent, observed }) => callsOf(active.plugin, parent.workload, observed),
      soFar.problems,
    );
    const failures = failuresOf(cluster.calls.states()).length;
    cluster.calls.want(calls);
    const states = cluster.calls.states();
    const problems = states
      .filter(({ isStored }) => isStored)
      .map(({ call }): Problem => {
        const cause = `its ${call.title} is still due after its result was stored. Its when must look at a status field that its run gives, and that the schema has`;
        return {
          type: 'fault',
          reason: 'PluginFailed',
          message: `The ${active.plugin.name} plugin failed: ${cause}`,
        };
      });
    return {
      problems,
      isIdle: !states.some(({ call, isStored }) => call.type === 'action' && !isStored),
      // The status that was just stored may tell of a failure that no longer matters.
      requeueAfterMs: failuresOf(states).length < failures ? 0 : undefined,
    };
  });
}
