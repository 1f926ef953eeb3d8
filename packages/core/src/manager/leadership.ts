import { hostname } from 'node:os';
import { LeaderElector } from '@coxswain/kube';
import type { KubeClient } from '@coxswain/kube';
import type { Logger } from '../base/logger.ts';
import type { ElectionConfig } from './config.ts';

/** The right to write workloads. */
export type Leadership = Pick<LeaderElector, 'isLeading' | 'lost' | 'assertLeading' | 'acquire' | 'release'>;

/** A host name alone is shared with the process that this one replaces. */
export function newIdentity(): string {
  return `${hostname()}_${crypto.randomUUID()}`;
}

/** Without an election, a process that has controllers leads for as long as it runs. */
function uncontested(hasControllers: boolean): Leadership {
  return {
    isLeading: hasControllers,
    lost: new AbortController().signal,
    assertLeading: () => undefined,
    acquire: () => Promise.resolve(),
    release: () => Promise.resolve(),
  };
}

export function leadershipOf(
  election: ElectionConfig | undefined,
  {
    client,
    identity,
    logger,
    hasControllers,
  }: { client: KubeClient; identity: string; logger: Logger; hasControllers: boolean },
): Leadership {
  if (!election) return uncontested(hasControllers);
  const lease = `${election.namespace}/${election.name}`;
  const onError = (error: Error): void => logger.warn('Cannot read or write the Lease', { lease, error });
  return new LeaderElector(client, { ...election, identity, onError });
}
