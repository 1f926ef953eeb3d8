import type { DeliberateDifference } from '../difference.ts';

/** These plugins share one package. */
export const KUBEFLOW_V1 = ['pytorchjob', 'tfjob', 'xgboostjob', 'paddlejob', 'jaxjob'];
export const KUBEFLOW_V1_CRDS = KUBEFLOW_V1.map((name) => `${name}-crd-*`);
const WAIT =
  'The same look-ups, in a script of our own. It takes the name and the tries as arguments, and says why it gives up.';

/** Where our five kinds differ from the Training Operator's on purpose, in their CRDs or their children. */
export const kubeflowV1Differences: DeliberateDifference[] = [
  ...KUBEFLOW_V1_CRDS.flatMap((check): DeliberateDifference[] => [
    {
      check,
      path: 'status.replacedPods',
      change: 'added',
      reason:
        'Upstream forgets a failed pod once it has replaced it, so backoffLimit never ends the retries.',
    },
    {
      check,
      path: 'spec.runPolicy.schedulingPolicy.queue <rule *>',
      change: 'changed',
      reason: 'The rule is the same, and its message is in our own words.',
    },
  ]),
  {
    check: 'pytorchjob-*',
    path: 'pods/*-worker-*.spec.initContainers[*].command[2]',
    change: 'changed',
    reason: WAIT,
  },
  {
    check: 'pytorchjob-*',
    path: 'pods/*-worker-*.spec.initContainers[*].command[*]',
    change: 'added',
    reason: WAIT,
  },
  {
    check: 'pytorchjob-elastic',
    path: 'horizontalpodautoscalers/*',
    change: 'added',
    reason: 'Upstream makes an autoscaler too. The recording leaves that kind out.',
  },
];
