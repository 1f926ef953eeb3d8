import type { ApiKind, PolicyRule } from '@coxswain/sdk';

export const READ = ['get', 'list', 'watch'];

/** A rule, and whether a Role in each namespace that the operator serves would do for it. */
export interface Need {
  rule: PolicyRule;
  isNamespaced: boolean;
}

type Target = Pick<ApiKind, 'group' | 'plural' | 'clusterScoped'>;

export function ruleFor(verbs: readonly string[], kind: Target, subresource?: string): PolicyRule {
  const resource = subresource ? `${kind.plural}/${subresource}` : kind.plural;
  return { apiGroups: [kind.group], resources: [resource], verbs: [...verbs] };
}

export function need(verbs: readonly string[], kind: Target, subresource?: string): Need {
  return { rule: ruleFor(verbs, kind, subresource), isNamespaced: !kind.clusterScoped };
}

/** The same rights in one rule for each target, in a fixed order. */
export function mergeRules(rules: readonly PolicyRule[]): PolicyRule[] {
  const byTarget = new Map<string, PolicyRule>();
  for (const { apiGroups, resources, resourceNames, verbs } of rules) {
    const target = [apiGroups, resources, resourceNames].join(' ');
    const all = new Set([...(byTarget.get(target)?.verbs ?? []), ...verbs]);
    byTarget.set(target, {
      apiGroups,
      resources,
      ...(resourceNames && { resourceNames }),
      verbs: [...all].sort(),
    });
  }
  return [...byTarget].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, rule]) => rule);
}
