import type { PlacedTemplate } from '@coxswain/sdk';
import type { TrainJob } from '../resource.ts';
import { jobPatchesOf } from '../schema/patches.ts';

/** The pod templates in the patches. A patch's position is part of the key, because the later patch wins. */
export function patchedPodTemplates({ spec }: TrainJob): Record<string, PlacedTemplate | undefined> {
  return Object.fromEntries(
    (spec.runtimePatches ?? []).flatMap((patch, position) =>
      jobPatchesOf(patch).map((job) => [
        `${position}/${patch.manager}/${job.name}`,
        job.template?.spec?.template,
      ]),
    ),
  );
}
