import type { Container, EnvVar } from '@coxswain/sdk';

/** Where the first pod waits for the others. */
export const RENDEZVOUS_PORT = 29500;

/** A variable that holds the pod's index in its Job. */
export function rankVariable(name: string): EnvVar {
  const fieldPath = "metadata.annotations['batch.kubernetes.io/job-completion-index']";
  return { name, valueFrom: { fieldRef: { fieldPath } } };
}

export function openRendezvousPort(container: Container | undefined): void {
  if (!container) return;
  const { ports = [] } = container;
  const isOpen = ports.some(
    ({ containerPort, protocol = 'TCP' }) => containerPort === RENDEZVOUS_PORT && protocol === 'TCP',
  );
  if (!isOpen) container.ports = [...ports, { containerPort: RENDEZVOUS_PORT }];
}
