import type { PlacedTemplate } from '@coxswain/sdk';
import type { TrainJob } from '../resource.ts';
import { jobPatchesOf } from '../schema/patches.ts';

/**
 * What the patches say that can reach an existing JobSet: its own metadata, and its pod templates. A patch's
 * position is part of each key, because the later patch wins.
 */
export function patchedPodTemplates({ spec }: TrainJob): Record<string, PlacedTemplate | undefined> {
  const templates: Record<string, PlacedTemplate | undefined> = {};
  for (const [position, patch] of (spec.runtimePatches ?? []).entries()) {
    const key = `${position}/${patch.manager}`;
    const metadata = patch.trainingRuntimeSpec?.template?.metadata;
    if (metadata) templates[key] = { metadata };
    for (const job of jobPatchesOf(patch)) templates[`${key}/${job.name}`] = job.template?.spec?.template;
  }
  return templates;
}
