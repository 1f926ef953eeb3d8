import { jobs, persistentVolumeClaims, services } from '@coxswain/sdk';
import type { KubeObject } from '@coxswain/sdk';
import { KEYS } from '../keys.ts';
import { claimName, parseJobName, subdomainOf } from '../names.ts';
import type { JobSet } from '../resource.ts';
import { claimTemplates } from './claims.ts';
import { hasService } from './service.ts';

/** By the names and labels that the JobSet operator gives. A Job of any index and any restart attempt counts. */
export function recognizes(jobSet: JobSet, child: KubeObject): boolean {
  const { name, labels } = child.metadata;
  const isLabelled = labels?.[KEYS.jobSetName] === jobSet.metadata.name;
  switch (child.kind) {
    case jobs.kind: {
      const parsed = parseJobName(jobSet, name);
      return isLabelled && parsed !== undefined && labels[KEYS.entryName] === parsed.entryName;
    }
    case persistentVolumeClaims.kind:
      return (
        isLabelled && claimTemplates(jobSet).some((template) => claimName(jobSet, template.name) === name)
      );
    case services.kind:
      return hasService(jobSet) && name === subdomainOf(jobSet);
    default:
      return false;
  }
}
