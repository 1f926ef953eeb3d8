import type { Container, EnvVar } from '@coxswain/sdk';
import type { Draft } from '../build/draft.ts';
import { byName, trainerContainerOf } from '../build/jobs.ts';
import { upsertEnv } from '../build/upsert.ts';

/** Where the first pod waits for the others. */
export const RENDEZVOUS_PORT = 29500;

/** A variable that holds the pod's index in its Job. */
export function rankVariable(name: string): EnvVar {
  const fieldPath = "metadata.annotations['batch.kubernetes.io/job-completion-index']";
  return { name, valueFrom: { fieldRef: { fieldPath } } };
}

/**
 * Gives the trainer container a framework's variables. Kubeflow Trainer sets none for a TrainJob without a
 * `trainer`, so a runtime may rely on its own values there, and they stay.
 */
export function setFrameworkEnv({ spec, hasTrainer }: Draft, env: readonly EnvVar[]): void {
  const container = trainerContainerOf(spec);
  const kept = byName(hasTrainer ? [] : container?.env);
  upsertEnv(
    container,
    env.filter(({ name }) => !kept.has(name)),
  );
}

export function openRendezvousPort(container: Container | undefined): void {
  if (!container) return;
  const { ports = [] } = container;
  const isOpen = ports.some(
    ({ containerPort, protocol = 'TCP' }) => containerPort === RENDEZVOUS_PORT && protocol === 'TCP',
  );
  if (!isOpen) container.ports = [...ports, { containerPort: RENDEZVOUS_PORT }];
}
