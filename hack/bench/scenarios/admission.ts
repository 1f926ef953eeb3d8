import type { Stage } from '../stage.ts';
import { median, percentile } from '../statistics.ts';
import { createJobSet, editedJobsOf, probeAdmission, requireResumed, timeResume } from './job-sets.ts';
import type { Scenario } from './scenario.ts';

const PROBE_PAUSE_MS = 10;

interface Round {
  resumeSeconds: number;
  smallResumeSeconds: number;
  probes: number[];
}

/** Large JobSets are resumed, one after another, until enough admission requests have been timed meanwhile. */
export const admission: Scenario = {
  jobController: false,
  sides: ['coxswain', 'upstream'],
  async run(stage, { sized }) {
    const rounds: Round[] = [];
    const probes = (): number[] => rounds.flatMap((round) => round.probes);
    while (probes().length < sized(1000)) rounds.push(await resumeOne(stage, sized(1000)));
    return {
      admissionSamples: probes().length,
      admissionP50Ms: 1000 * median(probes()),
      admissionP99Ms: 1000 * percentile(probes(), 99),
      busyResumeSeconds: median(rounds.map(({ resumeSeconds }) => resumeSeconds)),
      smallResumeSeconds: median(rounds.map(({ smallResumeSeconds }) => smallResumeSeconds)),
    };
  },
};

async function resumeOne(stage: Stage, size: number): Promise<Round> {
  const namespace = await stage.cluster.createNamespace('admission');
  const big = await createJobSet(stage, [namespace, 'big'], size);
  const small = await createJobSet(stage, [namespace, 'small'], 2);
  await stage.untilQuiet();
  const edited = editedJobsOf(stage, big);
  const underWay = stage.until('the first Job to resume', () => edited.size > 0);
  const [resumeSeconds, smallResumeSeconds, probes] = await Promise.all([
    timeResume(stage, big, size),
    underWay.then(() => timeResume(stage, small, 2)),
    underWay.then(() => probeAdmission(stage, namespace, PROBE_PAUSE_MS, () => edited.size === size)),
  ]);
  await requireResumed(stage, namespace);
  return { resumeSeconds, smallResumeSeconds, probes };
}
