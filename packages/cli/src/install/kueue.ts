import { StartupError } from '@coxswain/core';
import type { OperatorOptions } from '@coxswain/core';
import { kueueAccessOf } from '@coxswain/core/internal';
import { dns1123LabelFault, dns1123SubdomainFault } from '@coxswain/sdk';
import type { Manifest } from '@coxswain/sdk';

interface Account {
  namespace: string;
  name: string;
}

export interface KueuePart {
  objects: Manifest[];
  /** The chart's values for the same objects. */
  values: object;
  /** The setting in Kueue's own configuration, as a YAML comment. */
  comment: string;
}

function accountNamed(text: string): Account {
  const [, namespace, name] = /^([^/]*)\/([^/]*)$/.exec(text) ?? [];
  const refusal = (why: string): Error => new StartupError(`--kueue-account: ${JSON.stringify(text)} ${why}`);
  if (namespace === undefined || name === undefined) throw refusal('must be NAMESPACE/NAME');
  const [namespaceFault, nameFault] = [dns1123LabelFault(namespace), dns1123SubdomainFault(name)];
  if (namespaceFault) throw refusal(`has a namespace that ${namespaceFault}`);
  if (nameFault) throw refusal(`has a name that ${nameFault}`);
  return { namespace, name };
}

export function kueuePartOf(
  options: OperatorOptions,
  account = 'kueue-system/kueue-controller-manager',
): KueuePart {
  const serviceAccount = accountNamed(account);
  const { externalFrameworks, objects } = kueueAccessOf(options, serviceAccount);
  if (externalFrameworks.length === 0) {
    throw new StartupError(
      '--kueue: no plugin that runs is queuedAsPodSets, so Kueue needs nothing more; name yours with --plugin',
    );
  }
  const lines = [
    'Beside a LocalQueue named default, a workload also needs a queue name, or Kueue needs manageJobsWithoutQueueName: true.',
    "Add this to Kueue's configuration, beside any entries that it has, and restart Kueue:",
    '',
    'integrations:',
    '  externalFrameworks:',
    ...externalFrameworks.map((entry) => `    - ${entry}`),
  ];
  return {
    objects,
    values: { kueueAccess: { enabled: true, serviceAccount } },
    comment: lines.map((line) => `${`# ${line}`.trimEnd()}\n`).join(''),
  };
}
