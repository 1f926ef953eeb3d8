import type { Announcement, KubeObject, MetricDeclaration } from '@coxswain/sdk';
import type { Framework } from '../framework.ts';

const HELP = {
  created: 'Jobs that were accepted.',
  deleted: 'Jobs that were deleted after their time to live.',
  successful: 'Jobs that succeeded.',
  failed: 'Jobs that failed.',
  restarted: 'Times that a job had pods replaced.',
};
export type Counter = keyof typeof HELP;

const nameOf = (counter: string): string => `training_operator_jobs_${counter}_total`;

/** The five plugins share them. */
export const metrics = Object.fromEntries(
  Object.entries(HELP).map(([counter, help]): [string, MetricDeclaration] => [
    nameOf(counter),
    { type: 'counter', help, labels: ['job_namespace', 'framework'] },
  ]),
);

export function count(
  counter: Counter,
  { name }: Framework,
  { namespace }: KubeObject['metadata'],
): Announcement {
  return { type: 'count', metric: nameOf(counter), labels: { job_namespace: namespace, framework: name } };
}
