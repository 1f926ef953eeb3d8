import { readFileSync } from 'node:fs';
import { pods, services, statefulSets } from '@coxswain/sdk';
import { expect } from 'chai';
import experimentPlugin from '../../examples/plugins/experiment/src/index.ts';
import inferencePlugin from '../../examples/plugins/inference/src/index.ts';
import { scratchFile } from '../../hack/test/support/deploy-tools.ts';
import { rollBackChart, untilKnownAsOwner, upgradeChart } from './support/chart.ts';
import { client, image, run, until, untilCondition } from './support/cluster.ts';
import { crash, leader, replicas } from './support/operator.ts';
import { exec, lives, podsIn, readyPods } from './support/pods.ts';
import { expectMovedTo, ON_DEMAND, SPOT } from './support/pools.ts';
import { newNamespace } from './support/scenario.ts';

const [inferences, experiments] = [inferencePlugin.resource, experimentPlugin.resource];
const GROUP = 'example.com/group';
const SERVER = `
  process.on('SIGTERM', () => process.exit(0));
  http.createServer((_, response) => response.end(os.hostname())).listen(8080);`;
const ASK = 'fetch(process.argv[1]).then((response) => response.text()).then(console.log)';
const REPORT = `fetch(process.env.TRACKER_RUN, { method: 'POST', body: '{"score": 0.93}' })`;
// The tracker's own file, which also goes down, and comes back, on a signal.
const TRACKER = `${readFileSync('examples/plugins/experiment/tracker.ts', 'utf8').replace(/^if \(import.*/m, '')}
  const server = createTracker().listen(8080);
  process.on('SIGUSR2', () => server.close().closeAllConnections());
  process.on('SIGHUP', () => server.listen(8080));
  // A closed server would let the process end, and the kubelet would bring it back empty.
  setInterval(() => {}, 60_000);`;

const node = (...args: string[]) => ({ name: 'main', image: image('coxswain'), command: ['node', ...args] });
const serving = { readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 } };

describe('Outside plugins, installed beside the stock image', () => {
  let trackerNamespace;

  before(async () => {
    trackerNamespace = await newNamespace('tracker');
    const config = {
      apiVersion: 'config.coxswain.dev/v1alpha1',
      kind: 'Configuration',
      settings: { experiment: { tracker: `http://tracker.${trackerNamespace}.svc:8080` } },
    };
    const bundles = ['inference', 'experiment'].map((name) => `--bundle=examples/plugins/${name}`);
    const configFlag = `--config=${scratchFile(JSON.stringify(config))}`;
    const values = await run('bin/coxswain', 'manifests', '--helm-values', configFlag, ...bundles);
    await upgradeChart(`--values=${scratchFile(values)}`);
    await Promise.all([inferences, experiments].map(untilKnownAsOwner));
    expect((await replicas()).map(({ spec }) => spec.containers[0].image)).to.eql([
      image('coxswain'),
      image('coxswain'),
    ]);
  });

  after(async () => {
    await run('kubectl', 'delete', 'inferences,experiments', '--all', '--all-namespaces', '--timeout=2m');
    await rollBackChart();
    await run('kubectl', 'delete', 'crd', 'inferences.example.com', 'experiments.example.com');
  });

  it('serve an Inference, which is scaled, rolled one group at a time, and moved', async () => {
    const namespace = await newNamespace('inference');
    const template = { spec: { ...SPOT, containers: [{ ...node('--eval', SERVER), ...serving }] } };
    const created = await client.create(inferences, {
      metadata: { namespace, name: 'model' },
      spec: { groupSize: 2, template },
    });
    const edit = (body) => client.patch(inferences, created.metadata, { type: 'json', body });
    const [, worker] = await readyPods(namespace, 2);
    await until(async () =>
      expect(await exec(worker, 'node', '--eval', ASK, 'http://model:8080')).to.equal('model-0-0\n'),
    );

    await run('kubectl', 'scale', 'inference/model', '--replicas=2', `--namespace=${namespace}`);
    await readyPods(namespace, 4);
    await until(async () => (await client.get(inferences, created.metadata)).status.readyReplicas === 2);
    const before = lives(await podsIn(namespace));

    await edit([{ op: 'add', path: '/spec/template/metadata', value: { annotations: { version: '2' } } }]);
    await until(async () => (await client.list(statefulSets, { namespace })).some(isEdited));
    let mostAtOnce = 0;
    await until(async () => {
      const all = await podsIn(namespace);
      const groups = ['0', '1'].map((group) =>
        all.filter(({ metadata }) => metadata.labels[GROUP] === group),
      );
      const isUntouched = (group) =>
        group.length === 2 && lives(group).every((life) => before.includes(life));
      const isDone = (group) =>
        group.length === 2 &&
        group.every(
          ({ metadata, status }) => metadata.annotations?.version === '2' && status.phase === 'Running',
        );
      mostAtOnce = Math.max(
        mostAtOnce,
        groups.filter((group) => !isUntouched(group) && !isDone(group)).length,
      );
      return groups.every(isDone);
    });
    expect(mostAtOnce, 'the groups that were being replaced at once').to.be.at.most(1);

    const onSpot = await podsIn(namespace);
    await edit([{ op: 'add', path: '/spec/suspend', value: true }]);
    await readyPods(namespace, 0);
    await edit([
      { op: 'add', path: '/spec/suspend', value: false },
      { op: 'add', path: '/spec/template/spec', value: { ...template.spec, ...ON_DEMAND } },
    ]);
    await expectMovedTo(ON_DEMAND, await readyPods(namespace, 4), onSpot);
  });

  it('run an Experiment of the older version, and deregister it through an outage and a crash', async () => {
    const metadata = { namespace: trackerNamespace, name: 'tracker', labels: { app: 'tracker' } };
    const container = { ...node('--input-type=module-typescript', '--eval', TRACKER), ...serving };
    await client.create(pods, {
      metadata,
      spec: { containers: [container], terminationGracePeriodSeconds: 0 },
    });
    await client.create(services, {
      metadata,
      spec: { selector: metadata.labels, ports: [{ port: 8080 }], publishNotReadyAddresses: true },
    });
    const [tracker] = await readyPods(trackerNamespace, 1);
    const runs = async () =>
      JSON.parse(await exec(tracker, 'node', '--eval', ASK, 'http://127.0.0.1:8080/runs'));

    const namespace = await newNamespace('experiment');
    const pod = { spec: { restartPolicy: 'Never', containers: [node('--eval', REPORT)] } };
    const created = await client.create(
      { ...experiments, version: 'v1alpha1' },
      { metadata: { namespace, name: 'baseline' }, spec: { params: { RATE: '1' }, pod } },
    );
    await untilCondition(experiments, created, 'Complete');
    const stored = () => client.get(experiments, created.metadata);
    await until(async () => expect((await stored()).status.result).to.eql({ score: 0.93 }));
    expect(Object.values(await runs())).to.eql([
      { namespace, name: 'baseline', parameters: { RATE: '1' }, score: 0.93 },
    ]);

    await exec(tracker, 'sh', '-c', 'kill -USR2 1');
    await client.delete(experiments, created.metadata, { propagation: 'Background' });
    const failures = async () => {
      const text = await run('kubectl', 'get', 'events', `--namespace=${namespace}`, '--output=json');
      return JSON.parse(text).items.filter(({ reason }) => reason === 'FinalizeFailed');
    };
    await until(async () => (await failures()).length > 0);
    const first = await leader();
    await crash(first.pod);
    await until(async () => (await leader()).identity !== first.identity);
    const deletedAt = Date.parse((await stored()).metadata.deletionTimestamp);
    await until(async () =>
      (await failures()).some((each) => Date.parse(each.lastTimestamp) >= deletedAt + 60_000),
    );

    await exec(tracker, 'sh', '-c', 'kill -HUP 1');
    await until(async () => (await stored()) === undefined);
    expect(await runs()).to.eql({});
  });
});

function isEdited({ spec }) {
  return spec.template.metadata.annotations?.version === '2';
}
