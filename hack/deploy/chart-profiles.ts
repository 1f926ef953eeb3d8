import { chartProfileOf } from '@coxswain/core/internal';
import type { ChartProfile } from '@coxswain/core/internal';
import type { AnyPlugin } from '@coxswain/sdk';

interface Variant {
  settings?: object;
  gates?: Record<string, boolean>;
  /** The case holds for every value of this setting that no earlier case takes. */
  anyValueOf?: string;
  /** The setting that holds the number of the case's port. */
  portSetting?: string;
}

/** The configurations, besides the default, under which a plugin owns, reads or serves something else. */
const VARIANTS: Record<string, Variant[]> = {
  mpijob: [
    { settings: { gangScheduling: 'volcano' } },
    { settings: { gangScheduling: 'any-other' }, anyValueOf: 'gangScheduling' },
  ],
  trainjob: [{ gates: { TrainJobStatus: true }, anyValueOf: 'statusPort', portSetting: 'statusPort' }],
};

async function casesOf(plugin: AnyPlugin, variant: Variant): Promise<ChartProfile['cases']> {
  const { cases } = await chartProfileOf(plugin, variant);
  return cases.map(({ when, rules, ports }) => {
    const settings = Object.entries(when.settings).filter(([key]) => key !== variant.anyValueOf);
    return {
      when: { ...when, settings: Object.fromEntries(settings) },
      rules,
      ports: ports.map((port) => ({ ...port, setting: variant.portSetting })),
    };
  });
}

/** A built-in plugin's profile, with a case for every configuration. */
export async function fullProfileOf(plugin: AnyPlugin): Promise<ChartProfile> {
  const profile = await chartProfileOf(plugin);
  const others = await Promise.all((VARIANTS[plugin.name] ?? []).map((variant) => casesOf(plugin, variant)));
  return { ...profile, cases: [...profile.cases, ...others.flat()] };
}
