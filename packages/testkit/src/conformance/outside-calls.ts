import type { OfflineWorld } from '@coxswain/core';
import { callsOf } from '@coxswain/core/internal';
import { getKey, setKey, type Plugin } from '@coxswain/sdk';
import { nameOf, type Scene } from './scene.ts';

/** What one trial's probes have given, and the place at which a trial disturbs a call. */
export class OutsideCalls {
  readonly probes: NonNullable<OfflineWorld['probes']> = {};
  /** Runs once a call has done its work, and before the operator hears of that. A throw loses the reply. */
  afterCall: (title: string) => void = () => undefined;

  /** The plugin's probes, actions and finalize step, each of which now reports here. */
  watch({ probes, actions, finalize }: Plugin): Partial<Plugin> {
    const watched = async <Value>(title: string, work: Promise<Value>): Promise<Value> => {
      const value = await work;
      this.afterCall(title);
      return value;
    };
    const watchedActions = Object.entries(actions ?? {}).map(([name, action]) => {
      const run: typeof action.run = (...args) => watched(`action ${name}`, action.run(...args));
      return [name, { ...action, run }] as const;
    });
    return {
      probes: probes?.map((probe) => ({
        ...probe,
        read: async (key, context) => {
          const value = await watched(`probe ${probe.name}`, probe.read(key, context));
          setKey(this.probes, probe.name, { ...getKey(this.probes, probe.name), [key]: { value } });
          return value;
        },
      })),
      actions: actions && Object.fromEntries(watchedActions),
      finalize: finalize && {
        ...finalize,
        run: (...args) => watched('finalize step', finalize.run(...args)),
      },
    };
  }

  /** No action is due, and each probe that is asked for has answered. */
  *unfinished(scene: Scene): Iterable<string> {
    const { plugin, workload } = scene.top;
    for (const { type, title } of callsOf(plugin, workload, scene.observedBy(scene.top))) {
      const hasAnswered =
        type === 'probe' && Object.keys(this.probes).some((name) => title === `probe ${name}`);
      if (!hasAnswered) yield `the ${title} of ${nameOf(workload)} is still due`;
    }
  }
}
