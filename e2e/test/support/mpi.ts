import type { ApiKind, KubeObject, Pod } from '@coxswain/sdk';
import { expect } from 'chai';
import { client, until } from './cluster.ts';
import { logOf, podsIn } from './pods.ts';

/** No hostfile and no number of ranks: the launcher has only what the operator gave it. */
export const MPIRUN = 'mpirun --allow-run-as-root --bind-to none --mca mpi_yield_when_idle 1'.split(' ');

/**
 * ssh retries a refused connection, but not a name that DNS does not know yet. Opening a UDP socket looks a
 * name up and sends nothing to the host.
 */
export const onceHostsResolve = (command: string[], ...otherHosts: string[]) => [
  'bash',
  '-c',
  `for host in ${otherHosts.join(' ')} $(cut -d' ' -f1 /etc/mpi/hostfile | cut -d: -f1); do
     until (: >/dev/udp/$host/1) 2>/dev/null; do sleep 1; done
   done
   exec "$@"`,
  'launcher',
  ...command,
];

/** Stands for the host name of a launcher with `hostNetwork`. */
export const LAUNCHERS_NODE = '<node>';

/** Each of the hosts ran two ranks, in this order. */
export async function expectAllReduceOn(hosts: string[], launcher: Pod): Promise<void> {
  const size = 2 * hosts.length;
  const lines = hosts
    .map((host) => (host === LAUNCHERS_NODE ? launcher.spec.nodeName : host))
    .flatMap((host) => [host, host])
    .map((host, rank) => `rank ${rank} of ${size} on ${host}: sum ${(size * (size + 1)) / 2}`);
  const log = await logOf(launcher);
  expect(log.match(/^rank .*/gm) ?? [], log).to.have.members(lines);
}

/** Waits for the end of a workload whose launcher has one try. It must have succeeded, with ranks on these hosts. */
export async function expectSuccessOn(
  hosts: string[],
  kind: ApiKind,
  { metadata }: KubeObject,
): Promise<void> {
  const outcome = await until(async () => {
    const { status }: any = await client.get(kind, metadata);
    const end = status?.conditions?.find(
      (it) => ['Succeeded', 'Complete', 'Failed'].includes(it.type) && it.status === 'True',
    );
    expect(end, `the last condition of ${JSON.stringify(status)}`).to.be.an('object');
    return end;
  });
  const launcher = (await podsIn(metadata.namespace)).find((pod) => pod.metadata.name.includes('-launcher-'));
  expect(launcher, `the launcher, after "${outcome.message}"`).to.be.an('object');
  await expectAllReduceOn(hosts, launcher);
  expect(outcome.type, outcome.message).not.to.equal('Failed');
}
