import { ApiError } from '@coxswain/kube';
import { controllerUidOf } from '@coxswain/sdk';
import { expect } from 'chai';
import { configureRecovery } from '../../../core/src/manager/recovery-config.ts';
import { activate } from '../../../core/src/plugin/active-plugin.ts';
import { begin, beginRecovery } from '../../../core/src/recovery/history.ts';
import {
  forecastRecoveries,
  listOpenHistories,
  podListerOf,
} from '../../../core/src/tooling/takeover/recoveries.ts';
import { describeReport, isSafe } from '../../src/takeover/describe.ts';
import { stepsFor } from '../../src/takeover/steps.ts';
import { at, isTrue, jobSet, mpiJob, ms, trainJob } from '../support/still-life.ts';

const ASKS = { annotations: { 'coxswain.dev/max-recoveries': '2' } };
const EMPTY = { installations: [], obstacles: [], droppedFields: [], forecasts: [] };
const recovering = (history) =>
  beginRecovery(begin(history, { startedAt: at(0), accelerators: 0 }), ms(9), {
    class: 'Stalled',
    at: at(9),
  });

async function check(scene, recovery = {}) {
  const { client, plugins, objects } = scene;
  const histories = await listOpenHistories(client);
  const recoveries = await forecastRecoveries({
    workloads: objects.flatMap((object) => {
      const plugin = plugins.reconcilerOf(object);
      return plugin ? { active: activate(plugin), object } : [];
    }),
    histories: histories ?? new Map(),
    settings: configureRecovery({ recovery }),
    isMember: ({ kind }) => kind === 'JobSet',
    worldOf: ({ object }) => ({
      now: new Date(ms(20)),
      objects: objects.filter((each) => controllerUidOf(each) === object.metadata.uid),
    }),
    listPods: podListerOf(client, 'team'),
  });
  const report = { ...EMPTY, recoveries, areHistoriesForbidden: !histories };
  return { isSafe: isSafe(report), text: describeReport(report).join('\n') };
}

describe('the takeover check, about recovery,', () => {
  it('says nothing and reads no pod where nobody asks for it', async () => {
    const scene = mpiJob();
    scene.fail('w-worker-0', 5);
    scene.refused = { pods: 500, workloadhistories: 403 };
    const { isSafe, text } = await check(scene);
    expect(text).not.to.match(/recover/i);
    expect(isSafe).to.equal(true);
  });

  it('names a healthy workload once, at its top level, with what a hand-back means', async () => {
    const { isSafe, text } = await check(trainJob(ASKS));
    expect(text)
      .to.include('Recovery:\n  TrainJob team/w: coxswain.dev/max-recoveries\n  Only')
      .and.to.include('hand-back');
    expect(isSafe).to.equal(true);
  });

  for (const [what, scene, pod, recovery, act] of [
    ['a dead MPI worker', () => mpiJob(ASKS), 'w-worker-0', {}, 'started again'],
    ["a TrainJob's failed pod", () => trainJob(ASKS), 'w-a-0-1', {}, 'started again'],
    [
      "a failure under the operator's defaults",
      jobSet,
      'w-a-0-1',
      { defaults: { maxRecoveries: 1 } },
      'started again',
    ],
    [
      'a fatal exit code',
      () => mpiJob({ annotations: { 'coxswain.dev/fatal-exit-codes': '1' } }),
      'w-worker-0',
      {},
      'failed',
    ],
  ]) {
    it(`refuses for ${what}`, async () => {
      const failed = scene();
      failed.fail(pod, 5);
      const { isSafe, text } = await check(failed, recovery);
      expect(text)
        .to.include(`It would be ${act} at once. Application: pod ${pod}`)
        .and.to.include('because one has failed');
      expect(isSafe).to.equal(false);
    });
  }

  it("leaves a failure to the kind's own policy, and a suspended or finished workload alone", async () => {
    const scenes = [{ failurePolicy: { maxRestarts: 3 } }, { suspend: true }, {}].map((more) =>
      jobSet(1, ASKS, more),
    );
    scenes[2].workload.status = { terminalState: 'Failed', conditions: [isTrue('Failed')] };
    for (const scene of scenes) {
      scene.fail('w-a-0-0', 5);
      expect((await check(scene)).isSafe).to.equal(true);
    }
  });

  it('refuses while a history holds a recovery, even once the annotation is gone, and says how to drop it', async () => {
    const scene = jobSet();
    const { metadata } = scene.record(recovering);
    const { isSafe, text } = await check(scene);
    expect(text)
      .to.include('before a hand-back')
      .and.to.include(`--namespace=team workloadhistory/${metadata.name}`);
    expect(isSafe).to.equal(false);
  });

  it('says what it may not see, and fails on any other error', async () => {
    const scene = Object.assign(jobSet(1, ASKS), { refused: { pods: 403, workloadhistories: 403 } });
    const { isSafe, text } = await check(scene);
    expect(text)
      .to.include('would be recovered is not known')
      .and.to.include('may not list workloadhistories');
    expect(isSafe).to.equal(false);
    scene.refused = { pods: 500 };
    expect(await check(scene).catch((error) => error)).to.be.instanceOf(ApiError);
  });

  it('installs with the settings that it checked', () => {
    const commands = stepsFor(EMPTY, { recovery: { defaults: { maxRecoveries: 1 } } }).flatMap(
      (step) => step.commands,
    );
    expect(commands.join()).to.include('config={"recovery":{"defaults":{"maxRecoveries":1}}}');
  });
});
