import { child, persistentVolumeClaims } from '@coxswain/sdk';
import type { Child, KubernetesTypes, Volume } from '@coxswain/sdk';
import { mountedNames } from '../entries.ts';
import { KEYS } from '../keys.ts';
import { claimName } from '../names.ts';
import type { JobSet, ReplicatedJob } from '../resource.ts';

export interface ClaimTemplate {
  name: string;
  template: KubernetesTypes['PersistentVolumeClaim'];
  retained: boolean;
  /** Where it stands in `spec.volumeClaimPolicies`. */
  policyIndex: number;
  templateIndex: number;
}

export function claimTemplates(jobSet: JobSet): ClaimTemplate[] {
  return (jobSet.spec.volumeClaimPolicies ?? []).flatMap(({ templates = [], retentionPolicy }, policyIndex) =>
    templates.map((template, templateIndex) => ({
      name: template.metadata?.name ?? '',
      template,
      retained: retentionPolicy?.whenDeleted === 'Retain',
      policyIndex,
      templateIndex,
    })),
  );
}

export function claims(jobSet: JobSet): Child[] {
  return claimTemplates(jobSet).map(({ name, template, retained }) =>
    child(persistentVolumeClaims, {
      name: claimName(jobSet, name),
      ifTaken: 'use',
      unowned: retained,
      build: () => ({
        metadata: {
          labels: { ...template.metadata?.labels, [KEYS.jobSetName]: jobSet.metadata.name },
          annotations: template.metadata?.annotations,
        },
        spec: template.spec,
      }),
    }),
  );
}

/** Gives the volumes for the claims that an entry mounts, in the order of their templates. */
export function claimVolumesOf(jobSet: JobSet): (entry: ReplicatedJob) => Volume[] {
  const positions = new Map(claimTemplates(jobSet).map(({ name }, position) => [name, position]));
  return (entry) =>
    [...mountedNames(entry)]
      .filter((name) => positions.has(name))
      .sort((left, right) => (positions.get(left) ?? 0) - (positions.get(right) ?? 0))
      .map((name) => ({ name, persistentVolumeClaim: { claimName: claimName(jobSet, name) } }));
}
