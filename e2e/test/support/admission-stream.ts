import { setTimeout as sleep } from 'node:timers/promises';
import { jobSets } from '@coxswain/plugin-jobset';
import { trainJobs } from '@coxswain/plugin-trainjob';
import { expect } from 'chai';
import { client, until } from './cluster.ts';
import { jobSet, replicatedJob, sleepingTrainJob } from './workloads.ts';

const PAUSE_MS = 50;
const MOST_ROUNDS = 10_000;
/** Rounds before and after the disturbance, so that its edges are covered. */
const MARGIN = 20;

/** Keeps asking the API server to admit workloads while `disturb` runs, and gives every failure. */
export async function admissionFailuresDuring(
  namespace: string,
  disturb: () => Promise<void>,
): Promise<string[]> {
  const failures: string[] = [];
  let rounds = 0;
  let isOver = false;

  const ask = async () => {
    const manifest = jobSet(namespace, 'probe', { replicatedJobs: [replicatedJob('main')] });
    const admitted: any = await client.create(jobSets, manifest, { dryRun: true });
    expect(admitted.spec.successPolicy, 'the default that the webhook sets').to.include({ operator: 'All' });
    await client.create(trainJobs, sleepingTrainJob(namespace, 'probe'), { dryRun: true });
  };
  const stream = async () => {
    for (; !isOver && rounds < MOST_ROUNDS; rounds++) {
      await ask().catch((error) => failures.push(`${new Date().toISOString()} ${error}`));
      await sleep(PAUSE_MS);
    }
  };
  const margin = (from = rounds) => until(() => rounds >= from + MARGIN);

  const streaming = stream();
  try {
    await margin();
    await disturb();
    await margin();
  } finally {
    isOver = true;
    await streaming;
  }
  return failures;
}
