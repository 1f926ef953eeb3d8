import type { Pod, Predecessor } from '@coxswain/sdk';

const VALIDATED = ['pytorchjob', 'tfjob', 'xgboostjob', 'paddlejob', 'jaxjob'];

/** It serves every kind unless `--enable-scheme` names some. A value that we cannot read may name this one. */
function serves({ spec }: Pick<Pod, 'spec'>, kind: string): boolean {
  const words = spec.containers.flatMap(({ command = [], args = [] }) => [...command, ...args]).join(' ');
  const schemes = Array.from(
    ` ${words}`.matchAll(/\s--?enable-scheme[=\s]+(\S+)/g),
    ([, scheme = '']) => scheme,
  );
  return (
    schemes.length === 0 ||
    schemes.some((scheme) => scheme.toLowerCase() === kind.toLowerCase() || /\W/.test(scheme))
  );
}

export function trainingOperatorFor(kind: string): Predecessor {
  return {
    name: 'the Training Operator',
    version: 'v1.9.4',
    lease: '1ca428e5.training-operator.kubeflow.org',
    namespaces: ['kubeflow'],
    pods: { labelSelector: 'control-plane=kubeflow-training-operator', serves: (pod) => serves(pod, kind) },
    image: 'training-operator',
    webhooks: VALIDATED.map((name) => `validator.${name}.training-operator.kubeflow.org`),
  };
}
