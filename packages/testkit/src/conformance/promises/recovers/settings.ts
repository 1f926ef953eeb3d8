// The ways in which Recovers varies a sample and its plugins.
import { clone, jobs, setPath, type Failures, type Plugin, type Workload } from '@coxswain/sdk';
import type { ProxiedRequest } from '../../../proxy/index.ts';
import type { Setting } from '../../trial.ts';

export function withRecoveries(setting: Setting, most: number | undefined): Setting {
  const workload = clone(setting.subject.workload);
  setPath(workload, ['metadata', 'annotations', 'coxswain.dev/max-recoveries'], most?.toString());
  return { ...setting, subject: { ...setting.subject, workload } };
}

function withFailures(
  setting: Setting,
  change: (failures: Failures<Workload>) => Failures<Workload>,
): Setting {
  const plugins = setting.subject.plugins.map((each) => ({ ...each, failures: change(each.failures ?? {}) }));
  return { ...setting, subject: { ...setting.subject, plugin: plugins[0] as Plugin, plugins } };
}

function withBackoffLimit(setting: Setting, backoffLimit: number): Setting {
  const rewrite = ({ body }: ProxiedRequest): object => {
    const job = clone(body as object);
    setPath(job, ['spec', 'backoffLimit'], backoffLimit);
    for (const field of ['backoffLimitPerIndex', 'maxFailedIndexes', 'podFailurePolicy'])
      setPath(job, ['spec', field], undefined);
    return job;
  };
  return {
    ...setting,
    prepare(proxy) {
      setting.prepare?.(proxy);
      proxy.inject({ verb: 'create', resource: jobs.plural }, { type: 'rewrite', rewrite });
    },
  };
}

/** Each Job fails with its first pod. Its default retries would take ten minutes. */
export function withFragileJobs(setting: Setting): Setting {
  return withBackoffLimit(setting, 0);
}

/** A kind's own policy may retry for ever. Here no Job gives up, and every failed pod is left to recovery. */
export function withoutOwnPolicy(setting: Setting): Setting {
  const lenient = withBackoffLimit(setting, 1000);
  return withFailures(lenient, (failures) => ({ ...failures, policy: () => undefined, restarts: () => 0 }));
}

/** Collects what the plugins' own policies answer. */
export function notingAnswers(setting: Setting, answers: Set<string | undefined>): Setting {
  return withFailures(setting, (failures) => {
    if (!failures.policy) return failures;
    return {
      ...failures,
      policy(...asked) {
        const answer = failures.policy?.(...asked);
        answers.add(answer);
        return answer;
      },
    };
  });
}
