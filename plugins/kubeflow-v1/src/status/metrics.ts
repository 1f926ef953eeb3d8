import type { Announcement, MetricDeclaration } from '@coxswain/sdk';
import type { Job } from '../framework.ts';

const HELP = {
  created: 'Jobs that were accepted.',
  deleted: 'Jobs that were deleted after their time to live.',
  successful: 'Jobs that succeeded.',
  failed: 'Jobs that failed.',
  restarted: 'Times that a job had pods replaced.',
};
const labels = ['job_namespace', 'framework'];
const nameOf = (counter: string): string => `training_operator_jobs_${counter}_total`;

/** The five plugins share them. */
export const metrics: Record<string, MetricDeclaration> = Object.fromEntries(
  Object.entries(HELP).map(([counter, help]) => [nameOf(counter), { type: 'counter', help, labels }]),
);

export function count(counter: keyof typeof HELP, { framework, metadata }: Job): Announcement {
  const labels = { job_namespace: metadata.namespace, framework: framework.name };
  return { type: 'count', metric: nameOf(counter), labels };
}
