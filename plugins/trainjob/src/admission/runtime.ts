import type { Admission, Finding } from '@coxswain/sdk';
import { ancestorOf, containerOf, jobNamed, jobsOf } from '../build/jobs.ts';
import { GROUP, MAIN_CONTAINERS } from '../names.ts';
import { policyOf, type HasSettings } from '../policies/index.ts';
import { LAUNCHER, mpi } from '../policies/mpi.ts';
import { clusterTrainingRuntimes, type Runtime } from '../resource.ts';
import { route } from './route.ts';

export function runtimeAdmission(kind: string): Admission<Runtime> {
  return {
    refusal: 'Forbidden',
    validating: {
      ...route('validator', kind),
      objectSelector: {
        matchExpressions: [{ key: `${GROUP}/webhook-validation`, operator: 'NotIn', values: ['disabled'] }],
      },
    },
    *validate(runtime, context) {
      const chosen = policyOf(runtime.spec?.mlPolicy, context);
      yield* ancestorFaults(runtime);
      yield* chosen?.policy.validateOptions?.(chosen.options) ?? [];
      yield* launcherCountWarning(runtime, 'spec.mlPolicy.numNodes', context);
      yield* gangSchedulerWarning(runtime);
      if (!context.previous) yield* deprecationWarning(runtime, 'metadata.labels');
    },
  };
}

function* ancestorFaults({ spec }: Runtime): Iterable<Finding> {
  for (const [index, job] of jobsOf(spec?.template?.spec).entries()) {
    const container = MAIN_CONTAINERS.get(ancestorOf(job));
    if (container === undefined) continue;
    const field = `spec.template.spec.replicatedJobs[${index}]`;
    const role = `in a job whose ancestor is ${String(ancestorOf(job))}`;
    if ((job.replicas ?? 1) !== 1) {
      yield { type: 'Invalid', field: `${field}.replicas`, message: `must be 1 ${role}` };
    }
    if (!containerOf(job, container)) {
      const message = `must have a container named "${container}" ${role}`;
      yield { type: 'Invalid', field: `${field}.template.spec.template.spec.containers`, message };
    }
  }
}

/** Only a warning, because Kubeflow Trainer accepts such a runtime. */
function* gangSchedulerWarning({ spec }: Runtime): Iterable<Finding> {
  if (spec?.podGroupPolicy?.coscheduling && spec.podGroupPolicy.volcano) {
    const message =
      'sets both coscheduling and volcano, so each TrainJob needs both PodGroup CRDs; keep the one that schedules its pods';
    yield { type: 'Warning', field: 'spec.podGroupPolicy', message };
  }
}

export function* deprecationWarning({ kind, metadata }: Runtime, field: string): Iterable<Finding> {
  if (kind === clusterTrainingRuntimes.kind && metadata.labels?.[`${GROUP}/support`] === 'deprecated') {
    yield { type: 'Warning', field, message: `${kind} "${metadata.name}" is deprecated and may be removed` };
  }
}

/** Kueue sizes the launcher by `numNodes` when it reserves quota, so the JobSet has to do the same. */
export function* launcherCountWarning(
  { spec }: Runtime,
  field: string,
  context: HasSettings,
): Iterable<Finding> {
  const launcher = jobNamed(spec?.template?.spec, LAUNCHER);
  const numNodes = spec?.mlPolicy?.numNodes ?? 1;
  if (
    numNodes > 1 &&
    policyOf(spec?.mlPolicy, context)?.policy === mpi &&
    launcher &&
    ancestorOf(launcher) === 'trainer'
  ) {
    const message = `mlPolicy.numNodes starts ${numNodes} MPI launchers; leave it at 1 and set trainer.numNodes in the TrainJob`;
    yield { type: 'Warning', field, message };
  }
}
