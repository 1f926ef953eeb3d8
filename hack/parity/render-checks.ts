// Shows that `coxswain render` prints what the operator made from each example. Each printed child goes through the
// API server as a dry run, so both sides have what the API server adds and can be compared whole.
import { OfflinePlugins, outlookOf } from '@coxswain/core/internal';
import {
  apiVersionOf,
  equalJson,
  getKey,
  getPath,
  isJsonObject,
  parseJson,
  pods,
  secrets,
} from '@coxswain/sdk';
import type { AnyPlugin, ApiKind, KubeObject, Manifest } from '@coxswain/sdk';
import { readObjects } from '../../packages/cli/src/files/objects.ts';
import type { Remark } from '../../packages/cli/src/files/remark.ts';
import { render } from '../../packages/cli/src/render/render.ts';
import { recordedForm, type Recording } from './compare-children.ts';
import { keysOfBoth, type Difference } from './difference.ts';
import type { Outcome } from './report.ts';
import type { Stage } from './stage.ts';
import { UPSTREAM_DIRECTORY, type Example } from './upstream.ts';

interface Run {
  example: Example;
  namespace: string;
  /** What the operator made. */
  made: Recording;
}

/** A Secret's values, digests of them or of uids, and what the API server stamps on a runtime that is copied. */
const DIFFERS_BY_NATURE = [
  /^secrets\/.*\.data\./,
  /\.coxswain\.dev\/record\.(?:rest|inStep)$/,
  /^configmaps\/.*\.data\.runtime\.metadata\.(?:resourceVersion|creationTimestamp|managedFields)$/,
];

/** JSON inside a string is compared by its parts. The examples were sent without a file's last line break. */
function opened(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return /^\{"(?:v|apiVersion)":/.test(value) ? JSON.parse(value) : value.replace(/\n$/, '');
}

function* differences(printed: unknown, made: unknown, path: string): Generator<Difference> {
  const [left, right] = [opened(printed), opened(made)];
  const isSecretKeyMissing = path.startsWith(secrets.plural) && (left === undefined || right === undefined);
  if (!isSecretKeyMissing && DIFFERS_BY_NATURE.some((pattern) => pattern.test(path))) return;
  if ((isJsonObject(left) && isJsonObject(right)) || (Array.isArray(left) && Array.isArray(right))) {
    for (const key of keysOfBoth(left, right))
      yield* differences(getPath(left, [key]), getPath(right, [key]), `${path}.${key}`);
  } else if (!equalJson(left, right)) {
    yield { path, ours: left, upstream: right };
  }
}

/** The children that the operator rightly has not made yet, as `<plural>/<name>`; `pods/*` while suspended. */
async function waitingIn({ cluster }: Stage, plugins: OfflinePlugins, namespace: string): Promise<string[]> {
  const waiting: string[] = [];
  for (const plugin of plugins.all) {
    for (const workload of await cluster.client.list<KubeObject>(plugin.resource, { namespace })) {
      const { state, pending } = outlookOf(plugin, workload, plugins.worldOf(plugin));
      if (state === 'suspended') waiting.push(`${pods.plural}/*`);
      for (const { kind, name, step } of pending) if (step === 'held') waiting.push(`${kind.plural}/${name}`);
    }
  }
  return waiting;
}

async function checkRendering(
  stage: Stage,
  plugins: OfflinePlugins,
  run: Run,
  scratch: string,
): Promise<Outcome> {
  const { example, namespace, made } = run;
  const check = `render-${example.name}`;
  const unread: Remark[] = [];
  const runtimes = example.name.startsWith('trainjob-') ? [`${UPSTREAM_DIRECTORY}/runtimes`] : [];
  const objects = await readObjects([...runtimes, example.file], { remarks: unread });
  for (const { manifest } of objects) delete manifest.metadata.namespace;
  const { children, remarks } = await render(objects, plugins, { fallback: namespace });
  const fault = [...unread, ...remarks].find(({ severity }) => severity === 'error');
  if (fault) return { check, differences: [], error: `It was refused. ${fault.message}` };

  const kinds: ApiKind[] = plugins.all.flatMap((plugin) => plugins.childKindsOf(plugin));
  const waiting = await waitingIn(stage, plugins, namespace);
  const printed: Recording = {};
  for (const child of children.map((text) => parseJson(text) as Manifest)) {
    const kind = kinds.find((each) => each.kind === child.kind && apiVersionOf(each) === child.apiVersion);
    if (!kind) return { check, differences: [], error: `No plugin owns the kind ${child.kind}.` };
    const elsewhere = { ...child, metadata: { ...child.metadata, namespace: scratch } };
    const stored: KubeObject = await stage.cluster.client.create(kind, elsewhere, { dryRun: true });
    const name = `${kind.plural}/${stored.metadata.name}`;
    const isWaiting = waiting.includes(name) || waiting.includes(`${kind.plural}/*`);
    if (name in made || !isWaiting) printed[name] = recordedForm(stored);
  }
  const found = keysOfBoth(printed, made).flatMap((name) => [
    ...differences(getKey(printed, name), getKey(made, name), name),
  ]);
  const notes =
    found.length > 0 ? ['Here "ours" is what render prints, and "upstream" what the operator made.'] : [];
  return { check, differences: found, notes };
}

export async function checkRenderings(stage: Stage, plugins: AnyPlugin[], runs: Run[]): Promise<Outcome[]> {
  const offline = new OfflinePlugins({ plugins });
  const scratch = await stage.cluster.createNamespace('render');
  const outcomes: Outcome[] = [];
  for (const run of runs) {
    const failure = (error: unknown): Outcome => ({
      check: `render-${run.example.name}`,
      differences: [],
      error: String(error),
    });
    outcomes.push(await checkRendering(stage, offline, run, scratch).catch(failure));
  }
  return outcomes;
}
