import { minimalCrd, startCluster } from '@coxswain/testkit';
import { sideBySide } from '../../testkit/test/support/side-by-side.ts';
import { mpiJobObstacles } from './scenarios/mpijob-obstacles.ts';
import { kueueObstacles, OLD_WORKLOADS } from './scenarios/kueue-obstacles.ts';
import { slowJobController } from './scenarios/slow-job-controller.ts';
import { clusterRuntimes, plugins, runtime } from './support/samples.ts';
import { Stage } from './support/stage.ts';

describe('the built-in kinds', () => {
  let cluster;

  before(async () => {
    // Of its own, because its Kueue is an old one.
    cluster = await startCluster();
    await cluster.installCrds([...plugins, minimalCrd(OLD_WORKLOADS)]);
    const perPlugin = Object.fromEntries(plugins.map(({ name }) => [name, { controller: false }]));
    await cluster.startOperator({ plugins, perPlugin });
    await cluster.client.create(clusterRuntimes, runtime);
    await cluster.nodes.add(...['general', 'reserved'].map((role) => ({ name: role, labels: { role } })));
  });
  after(() => cluster?.stop());

  const scenarios = Object.entries({ ...slowJobController, ...mpiJobObstacles, ...kueueObstacles });
  sideBySide(
    'when something is in the way',
    () => Stage.open(cluster),
    Object.fromEntries(
      scenarios.map(([title, run]) => [title, (stage) => run(stage).finally(() => stage.close())]),
    ),
  );
});
