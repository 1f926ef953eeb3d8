import type { Effect } from '@coxswain/sdk';
import { isFieldTrue } from '../plan/child-state.ts';
import { checkedDate, checkedEffect } from '../plugin/results.ts';
import { isFinished } from '../plugin/status.ts';
import { converge } from '../controller/converge.ts';
import { expire } from '../controller/expire.ts';
import {
  PassState,
  type PassDependencies,
  type PassOutcome,
  type PassSubject,
} from '../controller/pass-state.ts';
import { storeStatus } from './status.ts';

/** Longer than a pod usually takes to end. */
const WAIT_WORTH_TELLING_MS = 60_000;

/** One look at one workload: decide, act, report. */
export async function runPass(dependencies: PassDependencies, subject: PassSubject): Promise<PassOutcome> {
  const pass = new PassState(dependencies, subject);
  const { plugin, memory } = pass;
  // Unknown when the plugin throws. A suspend must still work then, but nothing may start.
  const isOurs = await pass.ask(() => !plugin.isManagedElsewhere?.(pass.workload));
  let waitsFor: string | undefined;
  if (isOurs !== false) {
    const departed = memory.departed.length;
    waitsFor = await converge(pass, isOurs === true);
    if (isOurs && (await storeStatus(pass)) && departed > 0) {
      memory.departed.splice(0, departed);
      pass.lookAgain(0);
    }
  }
  // Asked before the report, so that a throw reaches the workload's owner.
  const expiresAt = await pass.ask(() => {
    const time = plugin.expiresAt?.(pass.workload);
    return time && checkedDate('the time at which it expires', time);
  });
  if (isOurs !== false) await report(pass, [...(await effectsOf(pass)), ...tellOfLongWait(pass, waitsFor)]);
  if (expiresAt) await expire(pass, expiresAt);
  return pass.outcome;
}

/**
 * For a workload that is left to another operator. A suspend still stops its pods and shows in its status, as
 * under that operator. Otherwise a tenant could make a Lease to escape an eviction, or to keep its quota.
 */
export async function standBack(
  dependencies: PassDependencies,
  subject: PassSubject,
  reason: string,
): Promise<PassOutcome> {
  const pass = new PassState(dependencies, subject);
  const { plugin, workload } = pass;
  const needsNothing = await pass.ask(
    () => plugin.isManagedElsewhere?.(workload) === true || isFinished(plugin, workload),
  );
  if (needsNothing) return pass.outcome;
  if (isFieldTrue(workload, plugin.suspension.field)) {
    await converge(pass, false);
    // The other operator may word the status differently. Answering its write with ours would never end.
    const facts = factsBehindStatus(pass);
    if (facts !== pass.memory.reportedFacts && (await storeStatus(pass))) pass.memory.reportedFacts = facts;
  }
  await report(pass, [{ type: 'warning', reason: 'LeaseHeld', message: reason }]);
  return pass.outcome;
}

function factsBehindStatus({ view, workload }: PassState): string {
  const versions: unknown[] = [workload.metadata.generation];
  view.snapshot(workload).owned.forEach((_kind, { metadata }) => versions.push(metadata.resourceVersion));
  return versions.join();
}

async function effectsOf(pass: PassState): Promise<Effect[]> {
  const { plugin, workload } = pass;
  if (!plugin.effects || pass.isStale) return [];
  const effects = await pass.ask(() => {
    const { observed } = pass.view.snapshot(workload, pass.outcome.problems);
    return Array.from(plugin.effects?.(workload, observed) ?? [], checkedEffect);
  });
  return effects ?? [];
}

function tellOfLongWait(pass: PassState, message: string | undefined): Effect[] {
  const { memory } = pass;
  if (memory.wait?.message !== message) {
    memory.wait = message === undefined ? undefined : { message, since: performance.now() };
  }
  if (!memory.wait) return [];
  const remaining = memory.wait.since + WAIT_WORTH_TELLING_MS - performance.now();
  if (remaining <= 0) return [{ type: 'warning', reason: 'WaitingForChild', message: memory.wait.message }];
  pass.lookAgain(remaining);
  return [];
}

async function report(pass: PassState, effects: readonly Effect[]): Promise<void> {
  const { reporter } = pass.dependencies;
  const { workload, memory, signal } = pass;
  for (const effect of effects) if (effect.type === 'wake') pass.lookAgain(effect.at.getTime() - Date.now());
  reporter.setGauges(workload, effects);
  await reporter
    .evict(workload, memory, effects, signal)
    .catch((error: unknown) => pass.noteRefusal('FailedDelete', 'evict a pod', error));
  signal.throwIfAborted();
  reporter.warn(workload, memory, pass.outcome.problems, effects);
}
