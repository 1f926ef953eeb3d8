import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';

const ROOT = join(import.meta.dirname, '../../../..');

/** The shell blocks under one heading of the page, as one script. */
async function stepsUnder(heading: string) {
  const page = await readFile(join(ROOT, 'docs/kueue.md'), 'utf8');
  const section = page.split(/^## /m).find((text) => text.startsWith(heading));
  return [...section.matchAll(/^```sh\n(.*?)^```/gms)].map(([, commands]) => commands).join('');
}

export const manualScenarios = {
  async 'the steps in the manual queue a JobSet, move it to other nodes, and queue a kind of a plugin'() {
    const { nodes, controlPlane, kubeconfig } = await sharedCluster();
    await nodes.add(
      ...['spot', 'on-demand'].map((pool) => ({
        name: `manual-${pool}`,
        labels: { 'example.com/pool': pool },
        taints: [{ key: 'example.com/pool', value: pool, effect: 'NoSchedule' as const }],
      })),
    );
    const env = {
      PATH: `${controlPlane.kubectlDirectory}:${process.env.PATH}`,
      KUBECONFIG: kubeconfig,
      HOME: controlPlane.layout.directory,
    };
    const follow = async (heading) =>
      promisify(execFile)('bash', ['-euo', 'pipefail', '-c', await stepsUnder(heading)], { cwd: ROOT, env });
    const nodesOf = async (name, count) => {
      const pods = { namespace: 'research', labels: { 'jobset.sigs.k8s.io/jobset-name': name } };
      return [...new Set((await nodes.running(pods, count)).map(({ spec }) => spec.nodeName))];
    };

    await follow('Queue a workload');
    expect(await nodesOf('render', 2)).to.eql(['manual-spot']);
    await follow('Move it to other nodes');
    expect(await nodesOf('render', 2)).to.eql(['manual-on-demand']);
    await follow('Queue a new kind');
    expect(await nodesOf('rates', 2)).to.eql(['manual-on-demand']);
  },
};
