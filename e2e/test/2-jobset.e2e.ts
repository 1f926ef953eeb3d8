import { jobSets } from '@coxswain/plugin-jobset';
import type { Pod } from '@coxswain/sdk';
import { expect } from 'chai';
import { client, image, until, untilCondition } from './support/cluster.ts';
import { exec, logOf, readyPods } from './support/pods.ts';
import { newNamespace } from './support/scenario.ts';
import { jobSet, replicatedJob } from './support/workloads.ts';

const HOSTS = ['ring-driver-0-0', 'ring-workers-0-0', 'ring-workers-0-1'];

// Serves its host name, asks every pod of the set for theirs, and ends as a signal says.
const PEER = `
  process.on('SIGHUP', () => process.exit(0)).on('SIGUSR2', () => process.exit(1));
  http.createServer((_, response) => response.end(os.hostname())).listen(8080);
  const greet = (name) => http
    .get({ host: name, port: 8080 }, (response) => response.on('data', (who) => console.log(name + ' is ' + who)))
    .on('error', () => setTimeout(greet, 500, name));
  process.argv.slice(1).forEach(greet);`;

async function podsThatReachEachOther(namespace: string, attempt: number): Promise<Pod[]> {
  const pods = await readyPods(namespace, 3, { 'jobset.sigs.k8s.io/restart-attempt': String(attempt) });
  for (const pod of pods) {
    await until(async () => {
      const lines = (await logOf(pod)).trim().split('\n');
      expect(lines, pod.metadata.name).to.have.members(HOSTS.map((host) => `${host}.ring is ${host}`));
    });
  }
  return pods;
}

// The container's end can take the shell with it. What the signal did is checked afterwards.
const signal = (pod: Pod, name: string) => exec(pod, 'sh', '-c', `kill -${name} 1`).catch(() => undefined);

describe('A JobSet', () => {
  it('has pods that reach each other by name, restarts as a whole when one fails, and completes', async () => {
    const namespace = await newNamespace('jobset');
    const command = ['node', '--eval', PEER, ...HOSTS.map((host) => `${host}.ring`)];
    const peer = { name: 'main', image: image('coxswain'), command };
    const ring = await client.create(
      jobSets,
      jobSet(namespace, 'ring', {
        failurePolicy: { maxRestarts: 1 },
        replicatedJobs: [replicatedJob('driver', peer), replicatedJob('workers', peer, 2)],
      }),
    );
    const first = await podsThatReachEachOther(namespace, 0);

    await signal(first[2], 'USR2');
    const second = await podsThatReachEachOther(namespace, 1);
    await readyPods(namespace, 3);

    for (const pod of second) await signal(pod, 'HUP');
    const { status } = await untilCondition(jobSets, ring, 'Completed');
    expect(status.restarts).to.equal(1);
  });
});
