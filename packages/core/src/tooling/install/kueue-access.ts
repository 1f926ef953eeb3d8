// What Kueue needs in order to leave alone the children of a kind whose Workloads the core keeps.
import { apiVersionOf } from '@coxswain/sdk';
import type { AnyPlugin, Manifest, Plugin, PolicyRule } from '@coxswain/sdk';
import type { OperatorOptions } from '../../manager/options.ts';
import { externalFrameworkOf } from '../../queue/kueue.ts';
import { installationOf } from './installation.ts';
import { grant } from './rbac.ts';
import { READ, ruleFor } from './rules.ts';

export interface KueueNeeds {
  /** The kind's entry in Kueue's `integrations.externalFrameworks`. */
  externalFramework: string;
  /** Kueue's webhooks read the owner of each child, in any namespace. */
  rules: PolicyRule[];
}

export function kueueNeedsOf(plugin: AnyPlugin): KueueNeeds | undefined {
  const { resource, suspension } = plugin as Plugin;
  if (!suspension.queuedAsPodSets) return undefined;
  return {
    externalFramework: externalFrameworkOf({ apiVersion: apiVersionOf(resource), kind: resource.kind }),
    rules: [ruleFor(READ, resource)],
  };
}

/** A role and a binding for each plugin that needs them, so that a later install for one takes nothing from another. */
export function kueueAccessOf(
  options: OperatorOptions,
  account: { namespace: string; name: string },
): { externalFrameworks: string[]; objects: Manifest[] } {
  const { name, labels, config } = installationOf(options);
  const needing = config.plugins.flatMap(({ active: { plugin } }) => {
    const needs = kueueNeedsOf(plugin);
    return needs ? [{ ...needs, role: `${name}-kueue-${plugin.name}` }] : [];
  });
  return {
    externalFrameworks: needing.map(({ externalFramework }) => externalFramework),
    objects: needing.flatMap(({ role, rules }) =>
      grant({ name: role, labels }, rules, { kind: 'ServiceAccount', ...account }),
    ),
  };
}
