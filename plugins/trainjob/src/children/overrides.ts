import { INITIALIZERS, NODE } from '../names.ts';
import type { TrainJob } from '../resource.ts';
import type { Draft } from '../build/draft.ts';
import { containerOf, jobsWithAncestor } from '../build/jobs.ts';
import { upsertEnv } from '../build/upsert.ts';

export function applyInitializers({ spec }: Draft, initializer: TrainJob['spec']['initializer']): void {
  for (const { field, name } of INITIALIZERS) {
    const { storageUri, env, secretRef } = initializer?.[field] ?? {};
    for (const job of jobsWithAncestor(spec, name)) {
      const container = containerOf(job, name);
      if (!container) continue;
      if (storageUri !== undefined) upsertEnv(container, [{ name: 'STORAGE_URI', value: storageUri }]);
      upsertEnv(container, env);
      if (secretRef) container.envFrom = [...(container.envFrom ?? []), { secretRef }];
    }
  }
}

export function applyTrainer({ spec, trainer: { image, command, args, env } }: Draft): void {
  for (const job of jobsWithAncestor(spec, 'trainer')) {
    const container = containerOf(job, NODE);
    if (!container) continue;
    if (image !== undefined) container.image = image;
    if (command) container.command = command;
    if (args) container.args = args;
    upsertEnv(container, env);
  }
}
