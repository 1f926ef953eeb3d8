// The Training Operator serves six kinds from one Deployment, and Coxswain may replace it for only some.
import type { TakeoverReport } from '@coxswain/core/internal';
import { OPTIONAL_NAMES } from '../optional-names.ts';
import type { Installation } from './operators.ts';

const IMAGE = 'training-operator';
/** Its flag names a kind as the plugins are named. Its MPIJob is not the one that Coxswain serves. */
const SCHEMES = [...OPTIONAL_NAMES, 'mpijob'];
const SCHEME_FLAG = /^--?enable-scheme(?:=(.*))?$/s;

/** Parts the kinds that a command line enables from the rest of it. */
function split(words: readonly string[] = []): { schemes: string[]; rest: string[] } {
  const [schemes, rest]: [string[], string[]] = [[], []];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    const flag = SCHEME_FLAG.exec(word);
    if (flag) schemes.push((flag[1] ?? words[++index] ?? '').toLowerCase());
    else rest.push(word);
  }
  return { schemes, rest };
}

/** The strategic merge patch after which it serves only the kinds that it keeps. Nothing if it keeps none. */
export function narrowingOf(
  { predecessor, plugins }: Installation,
  { container, args: givenArgs }: Installation['deployments'][number],
): object | undefined {
  if (predecessor.image !== IMAGE || !predecessor.pods || !container) return undefined;
  const [command, args] = [split(container.command), split(givenArgs)];
  const named = [...command.schemes, ...args.schemes];
  const kept = (named.length > 0 ? named : SCHEMES).filter((scheme) => !plugins.includes(scheme));
  if (kept.length === 0) return undefined;
  const narrowed = {
    name: container.name,
    command: command.schemes.length > 0 ? command.rest : undefined,
    args: [...args.rest, ...kept.map((scheme) => `--enable-scheme=${scheme}`)],
  };
  return { spec: { template: { spec: { containers: [narrowed] } } } };
}

/** Why the CRD of MPIJob cannot be replaced where it is the Training Operator's, and what to do. */
export function describeMpiJobClash(
  { installedCrds = [] }: TakeoverReport,
  plugins: readonly string[],
): string[] {
  const crd = installedCrds.find(({ name }) => name === 'mpijobs.kubeflow.org');
  if (!crd?.storedVersions.includes('v1') || !plugins.includes('mpijob')) return [];
  const others = plugins.filter((name) => name !== 'mpijob');
  return [
    '',
    "This cluster's MPIJob is the Training Operator's, kubeflow.org/v1. The plugin mpijob serves the MPI Operator's,",
    'kubeflow.org/v2beta1. They are different APIs under one CRD name, so a cluster can have only one of them.',
    `  To leave MPIJobs to the Training Operator, ${others.length > 0 ? `check again with --plugins=${others.join()}` : 'do not run the plugin mpijob'}`,
    '  To move to v2beta1, let every v1 MPIJob end, stop the Training Operator or start it with --enable-scheme for its',
    '  other kinds only, and delete the CRD mpijobs.kubeflow.org, which deletes those MPIJobs. Then check again.',
  ];
}
