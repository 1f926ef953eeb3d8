import { setTimeout as sleep } from 'node:timers/promises';
import { workloadHistories } from '@coxswain/core/internal';
import { getPath, pods, type ApiKind, type KubeObject, type Pod } from '@coxswain/sdk';
import { endedStatus, runningStatus } from '../../../packages/testkit/src/nodes/pod-status.ts';
import type { Figures } from '../results.ts';
import type { Stage } from '../stage.ts';
import { countByRequest, eightAtATime, matching, secondsOf } from '../work.ts';
import * as draft from '../workloads.ts';
import { recoveryFloor } from './floors.ts';
import type { Scenario } from './scenario.ts';

const FEW = 8;
const NODE = 'node';
const CRASH = { exitCode: 42 };
/** A pod's times have whole seconds, and a container that ends in the second of its deletion has not failed. */
const REPORT_DELAY_MS = 1000;

/** A workload that asks for recovery, alone in its namespace. */
interface Gang {
  workload: KubeObject;
  namespace: string;
  size: number;
}

/** Workloads lose one pod, or all at once, and are started again. */
export const recovery: Scenario = {
  jobController: true,
  sides: ['coxswain'],
  async run(stage, { sized }) {
    const size = Math.max(sized(1000), 2);
    const mpiJob = (count: number, nodeName?: string): Promise<Gang> =>
      start(stage, draft.mpiJobs, count, draft.recoveringMpiJob(count - 1, nodeName));
    const jobSet = await start(stage, draft.jobSets, FEW, draft.recoveringJobSet(FEW));
    const recoverJobSetSeconds = await timeRecovery(stage, jobSet);
    const recoverFewSeconds = await timeRecovery(stage, await mpiJob(FEW));

    await stage.cluster.nodes.add({ name: NODE });
    const storm = await failTogether(stage, await mpiJob(size, NODE));

    const large = await mpiJob(size);
    const writtenBefore = stage.writes().length;
    const recoverSeconds = await timeRecovery(stage, large);
    const writes = countByRequest(stage.writes().slice(writtenBefore));
    // The floor starts from the same state.
    await runPods(stage, large);
    const recoverFloorSeconds = await recoveryFloor(stage, large.workload);
    return {
      ...writes,
      ...storm,
      recoverJobSetSeconds,
      recoverFewSeconds,
      recoverSeconds,
      recoverFloorSeconds,
    };
  },
};

async function start(stage: Stage, kind: ApiKind, size: number, spec: object): Promise<Gang> {
  const namespace = await stage.cluster.createNamespace('recovery');
  const metadata = { namespace, name: 'gang', annotations: { 'coxswain.dev/max-recoveries': '5' } };
  const gang = { workload: await stage.cluster.client.create(kind, { metadata, spec }), namespace, size };
  await runPods(stage, gang);
  return gang;
}

function podsOf(stage: Stage, { namespace }: Gang): Promise<Pod[]> {
  return stage.cluster.client.list(pods, { namespace });
}

function report(stage: Stage, { metadata }: Pod, status: Pod['status']): Promise<Pod> {
  const patch = { type: 'merge', body: { status } } as const;
  return stage.cluster.client.patch(pods, metadata, patch, { subresource: 'status' });
}

/** Waits until all pods run, and the history says so. A pod on no node has no kubelet, so this reports for it. */
async function runPods(stage: Stage, gang: Gang): Promise<void> {
  const { namespace, size } = gang;
  const informer = stage.informers.for(pods, { metadataOnly: true });
  const made = matching(informer, ({ metadata }) => metadata.namespace === namespace);
  await stage.until('the pods', () => made.size === size);
  const unbound = (await podsOf(stage, gang)).filter(({ spec }) => !spec.nodeName);
  await eightAtATime(unbound, (pod) => report(stage, pod, runningStatus(pod)));
  const ready = matching(stage.informers.for(workloadHistories), ({ metadata, spec }) => {
    const { readyAt, endedAt } = spec.attempts.at(-1) ?? {};
    return metadata.namespace === namespace && readyAt !== undefined && endedAt === undefined;
  });
  await stage.until('the attempt to be ready', () => ready.size === 1);
  await stage.untilQuiet();
}

async function endedAttemptsOf(stage: Stage, { namespace }: Gang): Promise<string[]> {
  const histories = await stage.cluster.client.list(workloadHistories, { namespace });
  return histories.flatMap(({ spec }) => spec.attempts.flatMap(({ outcome }) => outcome ?? []));
}

/** The pods are on no node, so the API server removes each as soon as it is deleted. */
async function timeRecovery(stage: Stage, gang: Gang): Promise<number> {
  const old = await podsOf(stage, gang);
  const worker = old.at(-1) as Pod;
  // Otherwise the simulated kubelet would send a needless report for each, which would pad the floor too.
  stage.cluster.nodes.holdTermination(gang.namespace);
  const untilReplaced = stage.expectReplacements(gang.namespace, old);
  const seconds = await secondsOf(async () => {
    await report(stage, worker, endedStatus(worker, CRASH));
    await untilReplaced();
  });
  await stage.untilQuiet();
  const outcomes = (await endedAttemptsOf(stage, gang)).join();
  if (outcomes !== 'Recovered') throw new Error(`one recovery was timed, but the history has "${outcomes}"`);
  return seconds;
}

/** All containers end in one instant. The reports take a while, so the node keeps each pod until all are in. */
async function failTogether(stage: Stage, gang: Gang): Promise<Figures> {
  const { cluster } = stage;
  const old = await podsOf(stage, gang);
  const ends = old.map((pod) => ({ pod, status: endedStatus(pod, CRASH) }));
  const untilReplaced = stage.expectReplacements(gang.namespace, old);
  const release = cluster.nodes.holdTermination(gang.namespace);
  await sleep(REPORT_DELAY_MS);
  await eightAtATime(ends, ({ pod, status }) => report(stage, pod, status));
  release();
  await untilReplaced();
  await runPods(stage, gang);
  const warnings = (await cluster.events(gang.workload)).filter(({ type }) => type === 'Warning');
  const repeatsOf = (event: (typeof warnings)[number]): number =>
    Number(getPath(event, ['series', 'count']) ?? event.count ?? 1);
  return {
    stormAttempts: (await endedAttemptsOf(stage, gang)).length,
    stormWarnings: warnings.reduce((sum, event) => sum + repeatsOf(event), 0),
  };
}
