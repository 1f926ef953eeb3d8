import { join } from 'node:path';
import { jobs } from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import evaluation from '../../../examples/plugins/evaluation/src/index.ts';
import { ROOT } from '../../pack/workspace.ts';
import { User } from '../support/user.ts';

describe("a team's own operator", () => {
  let user: User;

  before(() => void (user = new User()));
  after(() => user.leave());

  it("runs an Evaluation's server, and then its client", async () => {
    const cluster = await sharedCluster();
    await cluster.installCrds([evaluation]);
    const namespace = await cluster.createNamespace();
    const env = { ROOT, KUBECONFIG: cluster.operatorKubeconfig };
    await user.start('exec node "$ROOT/examples/plugins/operator.ts"', env).prints('"Ready"');
    await cluster.apply(join(ROOT, 'examples/plugins/evaluation/example.yaml'), { namespace });

    await cluster.nodes.add({ name: 'evaluation-1' });
    await cluster.nodes.running(namespace, 2);
    await eventually(async () => {
      const names = (await cluster.client.list(jobs, { namespace })).map(({ metadata }) => metadata.name);
      expect(names).to.deep.equal(['model-client']);
    });
  });
});
