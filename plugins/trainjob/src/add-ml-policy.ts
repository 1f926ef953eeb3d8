import type { AnyPlugin, Companion, Resource } from '@coxswain/sdk';
import { policiesIn, withPolicies } from './policies/index.ts';
import { asMlPolicy, outsidePolicyFault, type OutsideMlPolicy } from './policies/outside.ts';
import type { MlPolicy } from './policies/policy.ts';
import { clusterTrainingRuntimes, trainingRuntimes } from './resource.ts';
import { mlPolicySchemaOf } from './runtime-spec.ts';

function withPolicySchema(companion: Companion, policies: readonly MlPolicy[]): Companion {
  const isRuntime = [trainingRuntimes, clusterTrainingRuntimes].some(
    ({ kind }) => kind === companion.kind.kind,
  );
  if (!isRuntime) return companion;
  const { spec } = companion.kind as Resource;
  const properties = { ...(spec.properties as object), mlPolicy: mlPolicySchemaOf(policies) };
  const kind: Resource = { ...companion.kind, spec: { ...spec, properties } };
  return { ...companion, kind };
}

/** What `withMlPolicy` calls on the operator's own copy of the plugin. It replaces no function of the plugin's. */
export function addMlPolicy(plugin: AnyPlugin, policy: OutsideMlPolicy): AnyPlugin {
  const settings = plugin.settings as object;
  const present = policiesIn({ settings });
  const fault = outsidePolicyFault(policy, ['numNodes', ...present.map(({ name }) => name)]);
  if (fault) throw new Error(`withMlPolicy: ${fault}`);
  const policies = [...present, asMlPolicy(policy)];
  return {
    ...plugin,
    settings: withPolicies(settings, policies),
    companions: plugin.companions?.map((companion) => withPolicySchema(companion, policies)),
  };
}
