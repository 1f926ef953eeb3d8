import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { secrets } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { scratchFile } from '../../../hack/test/support/deploy-tools.ts';
import { ON_DEMAND, SPOT } from '../../../packages/cli/src/demo/pools.ts';
import { startOperatorProcess } from '../../../packages/cli/test/soak/operator-process.ts';
import { webhooksApplied } from '../../../packages/testkit/src/webhook-barrier.ts';
import { census } from '../../takeover/test/administrator.ts';
import { addNodes, Example } from './examples.ts';
import { current, describeReleases } from './releases.ts';

const EDITED_IMAGE = 'example.com/edited:1';
const RUNTIMES = 'clustertrainingruntimes,trainingruntimes';

async function coxswain(build, ...args) {
  const env = { HOME: '/nonexistent', PATH: process.env.PATH };
  return (await promisify(execFile)(build.path('bin/coxswain'), args, { env, maxBuffer: 2 ** 26 })).stdout;
}

const each = (examples, action) => Promise.all(examples.map(action));

/** `name{a,b}` for each series, and the type of each metric. */
function metricNamesIn(text) {
  const series = [...text.matchAll(/^(\w+)(?:\{(.*)\})? /gm)].map(([, name, labels = '']) => {
    const keys = [...labels.matchAll(/(\w+)="/g)].map(([, key]) => key);
    return `${name}{${keys.sort()}}`;
  });
  return [...new Set([...series, ...text.match(/^# TYPE .*/gm)])];
}

function sumOf(text, name) {
  const values = [...text.matchAll(new RegExp(`^${name}\\{.*\\} (.*)$`, 'gm'))];
  return values.reduce((sum, [, value]) => sum + Number(value), 0);
}

/** `tree.children.name: string`, for every field. */
function fieldsIn(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsIn(item, path));
  if (typeof value !== 'object' || value === null) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsIn(inner, `${path}.${key}`));
}

// Each test goes on from the one before it.
describeReleases('an upgrade from', (release) => {
  let cluster, operator, releasedMetrics, running, suspended;
  const metrics = async () => (await operator.get('/metrics')).text();
  const certificates = () => cluster.client.list(secrets, { namespace: 'kube-system' });

  async function install(build, part) {
    const file = scratchFile(await coxswain(build, 'manifests', part));
    await eventually(() => cluster.apply(file));
  }

  async function run(build) {
    await install(build, '--crds');
    await operator?.kill('SIGTERM');
    operator = await startOperatorProcess(cluster, {
      command: build.path('bin/coxswain'),
      leaderElection: true,
    });
    await webhooksApplied(cluster.client);
  }

  /** Every example twice: one runs on spot nodes, and one ran there and was evicted. */
  async function submit() {
    const submitted = [];
    for (const state of ['running', 'suspended']) {
      const examples = await Example.applyAll(cluster, release, state);
      await each(examples, async (example) => {
        await example.evict();
        await example.admit(SPOT);
        if (state === 'suspended') await example.evict();
      });
      submitted.push(examples);
    }
    return submitted;
  }

  /** Gives a check that these workloads still have the pods, Jobs and keys that they have now. */
  async function watchOver(examples) {
    const before = await each(examples, ({ namespace }) => census(cluster, namespace));
    const deletes = () => Object.groupBy(cluster.writes({ verb: 'delete' }), ({ namespace }) => namespace);
    const deletedBefore = deletes();
    return async () => {
      const deleted = deletes();
      await each(examples, async ({ namespace }, index) => {
        expect(await census(cluster, namespace), namespace).to.deep.include(before[index]);
        expect(deleted[namespace], namespace).to.eql(deletedBefore[namespace]);
      });
    };
  }

  /** Replaces the operator, and then moves the suspended workloads while the running ones must run on. */
  async function switchTo(build) {
    const [expectRunningKept, expectSuspendedKept] = [await watchOver(running), await watchOver(suspended)];
    const certificatesBefore = await certificates();
    expect(certificatesBefore).to.have.length(1);
    await run(build);
    const workloads = await cluster.kubectl('get', 'jobsets,mpijobs,trainjobs,pathwaysjobs', '-A', '-o=name');
    await eventually(async () => {
      const text = await metrics();
      expect(sumOf(text, 'controller_runtime_reconcile_total')).to.be.at.least(
        workloads.trim().split('\n').length,
      );
      expect(sumOf(text, 'workqueue_depth') + sumOf(text, 'controller_runtime_active_workers')).to.equal(0);
    });
    await expectSuspendedKept();
    await each(suspended, ({ namespace }) => cluster.nodes.running(namespace, 0));
    const resumed = (await each(suspended, (example) => example.admit(ON_DEMAND))).flat();
    await expectRunningKept();
    expect(await certificates()).to.eql(certificatesBefore);
    return resumed;
  }

  before(async function () {
    this.timeout(600_000);
    cluster = await startCluster({ scheduler: false });
    await addNodes(cluster);
    await run(release);
    await cluster.controlPlane.restartControllerManager();
    await install(release, '--runtimes');
    [running, suspended] = await submit();
    releasedMetrics = await metrics();
  });

  after(async () => {
    await operator?.kill();
    await cluster?.stop();
  });

  it('restarts no pod, keeps the certificates, and resumes each example from its snapshot', async () => {
    const runtimes = JSON.parse(await cluster.kubectl('get', RUNTIMES, '-A', '-o=json'));
    const edited = JSON.stringify(runtimes, (key, value) => (key === 'image' ? EDITED_IMAGE : value));
    expect(edited).to.contain(EDITED_IMAGE);
    await cluster.kubectl('replace', `--filename=${scratchFile(edited)}`);

    const resumed = await switchTo(current);
    expect(JSON.stringify(resumed)).not.to.contain(EDITED_IMAGE);
  }).timeout(600_000);

  it('gives the same fields and cause in `why -o json`', async () => {
    for (const { namespace, object } of running.filter(({ namespace }) => namespace.includes('-basic-'))) {
      const args = [`${object.kind}/${object.metadata.name}`, '-n', namespace, '-o', 'json'];
      const why = async (build) =>
        JSON.parse(await coxswain(build, 'why', ...args, '--kubeconfig', cluster.kubeconfig));
      const [before, now] = [await why(release), await why(current)];
      expect(fieldsIn(now), namespace).to.include.members(fieldsIn(before));
      expect(now.cause, namespace).to.equal(before.cause);
    }
  });

  it('keeps the name, type and labels of every metric', async () => {
    const [newlyRunning, newlySuspended] = await submit();
    [running, suspended] = [[...running, ...suspended, ...newlyRunning], newlySuspended];
    // A watch fails or lists again only by chance, so these two may have no series.
    const released = metricNamesIn(releasedMetrics).filter(
      (name) => !/^coxswain_watch_\w+_total\{/.test(name),
    );
    expect(released).to.have.length.above(50);
    expect(metricNamesIn(await metrics())).to.include.members(released);
  }).timeout(600_000);

  it('can be rolled back, also with workloads that this build made, and restarts no pod', async () => {
    await switchTo(release);
  }).timeout(600_000);
});
