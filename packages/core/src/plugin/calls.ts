// Works out which probes and actions a workload needs now. It runs none of them.
import { hash } from 'node:crypto';
import { getKey, isJsonObject } from '@coxswain/sdk';
import type { CallContext, Observed, Plugin, Probe, Workload } from '@coxswain/sdk';

import { isFinished } from './status.ts';

const DEFAULT_TIMEOUT_MS = 10_000;
const DEFAULT_PROBE_PERIOD_MS = 10_000;
/** Keys may come from a tenant's spec. */
const MAX_PROBES = 100;

/** One piece of declared I/O, ready to run. */
export interface Call {
  readonly id: string;
  readonly type: 'probe' | 'action' | 'finalize';
  /** As it reads after "the": `action register`. */
  readonly title: string;
  readonly timeoutMs: number;
  /** A probe is repeated. The others end with their first success. */
  readonly everyMs?: number;
  run(context: CallContext): Promise<unknown>;
}

export function hasCalls({ probes, actions, finalize }: Plugin): boolean {
  return Boolean(probes ?? actions ?? finalize);
}

export function probeIdOf(name: string, key: string): string {
  return JSON.stringify([name, key]);
}

/** Outside services store these keys, so how they are made must never change. */
function idempotencyKeyOf({ actions }: Plugin, workload: Workload, name: string): string {
  const action = getKey(actions, name);
  if (!action) throw new Error(`it has no action ${name}`);
  const occasion = action.occasion && `-${hash('sha256', action.occasion(workload)).slice(0, 16)}`;
  return `${workload.metadata.uid}-${name}${occasion ?? ''}`;
}

/** The actions that are due, and the probes whose results the plugin asks for. */
export function callsOf(plugin: Plugin, workload: Workload, observed: Observed): Call[] {
  const probes = new Map<string, Call>();
  const noting: Observed = {
    ...observed,
    probe(probe, key) {
      const result = observed.probe?.(probe, key) ?? {};
      const declared = plugin.probes?.find(({ name }) => name === probe.name);
      if (declared) probes.set(probeIdOf(probe.name, key), probeCall(declared, key));
      if (probes.size > MAX_PROBES) throw new Error(`it asks for more than ${MAX_PROBES} probes`);
      return result;
    },
  };
  if (plugin.probes) {
    if (!isFinished(plugin, workload)) plugin.decide?.(workload, noting);
    plugin.status(workload, noting);
    Array.from(plugin.effects?.(workload, noting) ?? []);
  }
  const due = Object.entries(plugin.actions ?? {}).filter(([, action]) => action.when(workload, noting));
  const actions = due.map(([name, action]): Call => {
    const idempotencyKey = idempotencyKeyOf(plugin, workload, name);
    return {
      id: idempotencyKey,
      type: 'action',
      title: `action ${name}`,
      timeoutMs: action.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      async run(context) {
        const fields: unknown = await action.run(workload, { ...context, idempotencyKey });
        if (!isJsonObject(fields)) throw new Error('its result is not an object of status fields');
        return fields;
      },
    };
  });
  return [...actions, ...probes.values()];
}

function probeCall(probe: Probe, key: string): Call {
  return {
    id: probeIdOf(probe.name, key),
    type: 'probe',
    title: `probe ${probe.name}`,
    timeoutMs: probe.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    everyMs: probe.everyMs ?? DEFAULT_PROBE_PERIOD_MS,
    run: (context) => probe.read(key, context),
  };
}

export function finalizeCallOf(plugin: Plugin, workload: Workload): Call | undefined {
  const { finalize } = plugin;
  const idempotencyKey = `${workload.metadata.uid}_finalize`;
  return (
    finalize && {
      id: idempotencyKey,
      type: 'finalize',
      title: 'finalize step',
      timeoutMs: finalize.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      run: async (context) =>
        void (await finalize.run(workload, {
          ...context,
          idempotencyKey,
          idempotencyKeyOf: (action) => idempotencyKeyOf(plugin, workload, action),
        })),
    }
  );
}
