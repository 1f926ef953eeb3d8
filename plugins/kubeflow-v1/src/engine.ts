import { definePlugin, pods, type Plugin } from '@coxswain/sdk';
import { gangPriorities, podGroupKindFor } from '@coxswain/sdk/distributed';
import { children, podServices, podSets, recognizes } from './children/children.ts';
import { cleanup, expiresAt } from './children/cleanup.ts';
import type { Framework, Job, Settings, TrainingJob } from './framework.ts';
import { controllerName } from './names.ts';
import { trainingOperatorFor } from './predecessor.ts';
import { isManagedElsewhere, jobOf } from './spec/read.ts';
import { validate } from './spec/validate.ts';
import { effects } from './status/effects.ts';
import { announce } from './status/events.ts';
import { failed, policyOn } from './status/failures.ts';
import { count, metrics } from './status/metrics.ts';
import { decide, status } from './status/status.ts';

export function pluginFor<T extends TrainingJob, S extends Settings = Settings>(
  framework: Framework<T, S>,
): Plugin<T, S> {
  const { resource, extras } = framework as Framework;
  const kinds = [podServices, pods, ...(extras?.kinds ?? [])];
  const read = (workload: TrainingJob): Job => jobOf(framework, workload);
  const plugin = definePlugin<TrainingJob, Settings>({
    resource,
    settings: { gangScheduling: '', ...framework.settings },
    validateSettings: ({ settings }) => framework.validateSettings?.(settings as S) ?? [],
    owns: ({ settings }) => [kinds, podGroupKindFor(settings.gangScheduling) ?? []].flat(),
    reads: ({ settings }) => (settings.gangScheduling ? [gangPriorities] : []),
    admission: {
      validate: (job, { previous, settings }) => validate(read(job), previous && read(previous), settings),
      refusal: 'Forbidden',
    },
    suspension: {
      field: 'spec.runPolicy.suspend',
      podTemplates: (job) => Object.fromEntries(read(job).roles.map(({ id, template }) => [id, template])),
      liveEdits: 'defer',
    },
    isManagedElsewhere,
    children: (job, observed) => children(read(job), observed),
    podSets: (job, observed) => podSets(read(job), observed),
    recognizes: (job, child) => recognizes(read(job), child),
    decide: (job, observed) => decide(read(job), observed),
    status: (job, observed) => status(read(job), observed),
    failures: {
      policy: (job, failure, observed) => policyOn(read(job), failure, observed),
      fail: (job, { message }, observed) => failed(read(job), message, observed),
    },
    cleanup,
    expiresAt,
    announce: (before, after, observed) => announce(before.status ?? {}, read(after), observed),
    announceExpiry: (job) => [count('deleted', read(job))],
    effects: (job, observed) => effects(read(job), observed),
    events: { component: controllerName(resource.kind), reportsWrites: true },
    metrics,
    userAccess: { platform: { name: 'kubeflow', labelDomain: 'rbac.authorization.kubeflow.org' } },
    replaces: trainingOperatorFor(resource.kind),
  });
  // The engine sees only what the five kinds have in common.
  return plugin as unknown as Plugin<T, S>;
}
