import { join } from 'node:path';
import { startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { openKiosk } from '../../../testkit/test/conformance/kiosk.ts';
import { loadPlugins } from '../../src/plugins.ts';
import { concurrently } from '../support/concurrently.ts';
import { forbidPods } from '../../../testkit/test/support/quotas.ts';
import { ROOT } from '../support/scratch.ts';
import { submit, template } from '../support/why-workloads.ts';

const statesOf = ({ tree }) => tree.children.map(({ kind, state }) => `${kind} ${state}`.trim());

describe('coxswain why, about a kind that never finishes', () => {
  let cluster, plugins;
  const start = (name, spec, options) =>
    submit(cluster, plugins, name, { template: template(), ...spec }, options);

  before(async () => {
    cluster = await startCluster();
    plugins = [openKiosk, ...(await loadPlugins([join(ROOT, 'examples/plugins/inference')]))];
    await cluster.nodes.add({ name: 'node' });
    await cluster.startOperator({ plugins, leaderElection: false });
  });
  after(() => cluster?.stop());

  concurrently({
    async 'follows it from running to suspended, and to a count of zero'() {
      const { shows, patch } = await start('inference', { replicas: 2 });
      await shows('running', '2 of 2 pods ready.').then((found) =>
        expect(statesOf(found)).to.include('StatefulSet 1/1 ready'),
      );
      await patch({ spec: { suspend: true } });
      expect(statesOf(await shows('suspended', 'spec.suspend'))).to.include('StatefulSet Scaled to zero');
      await patch({ spec: { suspend: false, replicas: 0 } });
      await shows('running', 'is scaled to zero');
    },

    async 'names what holds up the roll of a kind with no suspension'() {
      const { shows, patch } = await start('open-kiosk', {});
      await shows('running', '3 of 3 pods ready.');
      await patch({ spec: { template: template({ nodeSelector: { pool: 'none' } }) } });
      await shows('no-matching-node', 'on 1 of 4 pods');
    },

    async 'says that a quota refuses the pods of a ReplicaSet'() {
      const prepare = (namespace) => forbidPods(cluster.client, namespace);
      const { shows } = await start('open-kiosk', {}, { prepare });
      await shows('refused-child', 'waits for pods of ReplicaSet train-front-');
    },
  });
});
