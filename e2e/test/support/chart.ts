import { expect } from 'chai';
import { run, until } from './cluster.ts';
import { leader, OPERATOR_NAMESPACE } from './operator.ts';
import { podsIn } from './pods.ts';

const IN_NAMESPACE = `--namespace=${OPERATOR_NAMESPACE}`;

const untilPods = (count: number) =>
  until(async () => expect(await podsIn(OPERATOR_NAMESPACE)).to.have.length(count));

async function release(...args: string[]): Promise<void> {
  await run('helm', ...args, IN_NAMESPACE, '--wait');
  await untilPods(2);
  await leader();
}

export const upgradeChart = (...flags: string[]) =>
  release('upgrade', 'coxswain', 'deploy/chart', '--reuse-values', ...flags);

/** Helm narrows the roles before it replaces the replicas, and the audit log would show the old ones as refused. */
export async function rollBackChart(): Promise<void> {
  await run('kubectl', 'scale', 'deployment/coxswain', '--replicas=0', IN_NAMESPACE);
  await untilPods(0);
  await release('rollback', 'coxswain', '--force-conflicts');
}
