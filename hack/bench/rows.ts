import type { Side } from './results.ts';

export interface Row {
  label: string;
  unit: string;
  side: Side;
  figure: string;
  /** What the figure is divided by. With none, `limit` bounds the figure itself. */
  base?: { name: string; side: Side; figure: string };
  limit: number;
  /** Every run must give `limit` itself. */
  isExact?: boolean;
}

function ours(label: string, unit: string, figure: string, limit: number, base?: Row['base']): Row {
  return { label, unit, side: 'coxswain', figure, limit, base };
}

function againstUpstream(label: string, unit: string, figure: string, limit: number): Row {
  return ours(label, unit, figure, limit, { name: 'upstream', side: 'upstream', figure });
}

function againstFloor(label: string, work: string, limit: number): Row {
  const base = { name: 'floor', side: 'coxswain', figure: `${work}FloorSeconds` } as const;
  return ours(label, 's', `${work}Seconds`, limit, base);
}

function exactlyOne(label: string, figure: string): Row {
  return { ...ours(label, '', figure, 1), isExact: true };
}

function tenfold(label: string, unit: string, figure: string): Row {
  const base = { name: 'usual size', side: 'coxswain', figure } as const;
  return { label: `Tenfold: ${label}`, unit, side: 'tenfold', figure, limit: 1.2, base };
}

function neverAtTenfold(label: string, figure: string): Row {
  return { label: `Tenfold: ${label}`, unit: '', side: 'tenfold', figure, limit: 0 };
}

export const ROWS: readonly Row[] = [
  againstUpstream('Idle: memory', 'MiB', 'idleMiB', 0.5),
  againstUpstream('Idle after a restart: memory', 'MiB', 'laterIdleMiB', 0.5),
  ours('Beside unrelated objects: memory', 'MiB', 'besideMiB', 1.1, {
    name: 'idle',
    side: 'coxswain',
    figure: 'laterIdleMiB',
  }),
  againstUpstream('Churn: CPU', 's', 'churnCpuSeconds', 0.5),
  againstUpstream('Churn: peak memory', 'MiB', 'churnPeakMiB', 0.55),
  againstUpstream('Churn: writes', '', 'churnWrites', 1),
  ours('Churn: writes refused', '%', 'churnRefusedPercent', 0),
  againstUpstream('Churn: wall time', 's', 'churnSeconds', 0.8),
  ours('Restart after the churn: writes', '', 'restartWrites', 0),
  againstFloor('Resume 1,000 Jobs', 'resume', 1.2),
  againstFloor('Start 1,000 MPI workers', 'mpi', 1.3),
  againstFloor('Restart 1,000 Jobs', 'recreate', 1.3),
  againstUpstream('Resume 1,000 Jobs under admission', 's', 'busyResumeSeconds', 1),
  againstUpstream('Admission meanwhile: 99th percentile', 'ms', 'admissionP99Ms', 1.2),
  againstUpstream('Resume 2 Jobs meanwhile', 's', 'smallResumeSeconds', 0.1),
  ours('Large template: memory per child, of 1,000', 'KiB', 'templateKiBEach', 64),
  { ...ours('Large template: memory per child, of 10,000', 'KiB', 'templateKiBEach', 12), side: 'tenfold' },
  ours('Start-up: LISTs with 200 namespaces', '', 'startUpLists', 60),
  ours('Start-up: the same, to 20 namespaces', '', 'startUpLists', 1.1, {
    name: '20 namespaces',
    side: 'coxswain',
    figure: 'fewNamespacesLists',
  }),
  ours('15,000 pods: peak memory', 'MiB', 'runningPeakMiB', 400),
  ours('15,000 pods: longest stall while they start', 'ms', 'runningStallMs', 250),
  ours('15,000 pods: longest stall in a new process', 'ms', 'listedStallMs', 250),
  ours('15,000 pods: failed webhook calls', '', 'runningFailedCalls', 0),
  againstUpstream('200 PyTorchJobs: CPU', 's', 'pytorchCpuSeconds', 0.7),
  againstUpstream('200 PyTorchJobs: writes', '', 'pytorchWrites', 0.7),
  ours('Recover a JobSet of 8 pods', 's', 'recoverJobSetSeconds', 3),
  ours('Recover an MPIJob of 8 pods', 's', 'recoverFewSeconds', 3),
  againstFloor('Recover an MPIJob of 1,000 pods', 'recover', 1.3),
  exactlyOne('1,000 pods fail together: attempts ended', 'stormAttempts'),
  exactlyOne('1,000 pods fail together: Warnings', 'stormWarnings'),
  ours('List 2,000 workloads', 's', 'listSeconds', 3, {
    name: 'kubectl',
    side: 'coxswain',
    figure: 'kubectlSeconds',
  }),
  tenfold('memory beside unrelated objects', 'MiB', 'besideMiB'),
  tenfold('churn, CPU per workload', 'ms', 'churnCpuMsEach'),
  tenfold('churn, memory per workload', 'KiB', 'churnKiBEach'),
  neverAtTenfold('churn, failed webhook calls', 'churnFailedCalls'),
  neverAtTenfold('restart after the churn, writes', 'restartWrites'),
  tenfold('resume, CPU per Job', 'ms', 'resumeCpuMsEach'),
  tenfold('restart, CPU per Job', 'ms', 'recreateCpuMsEach'),
  tenfold('MPI start, CPU per worker', 'ms', 'mpiCpuMsEach'),
  tenfold('large workloads, memory per child', 'KiB', 'largeKiBEach'),
  tenfold('large template, CPU per child', 'ms', 'templateCpuMsEach'),
  neverAtTenfold('large workloads, failed webhook calls', 'largeFailedCalls'),
];
