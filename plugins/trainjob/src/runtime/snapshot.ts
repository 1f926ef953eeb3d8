import { getPath, isJsonObject, parseJson, type ChildBody, type ConfigMap } from '@coxswain/sdk';
import { Lexer, parse as parseYaml } from 'yaml';
import { buildError } from '../build-error.ts';
import type { Runtime, TrainJob } from '../resource.ts';
import { runtimeRefOf } from './lookups.ts';

const KEY = 'runtime';

/** The version is beside the data, where Kubeflow Trainer does not look. Its own snapshots are version 1. */
const FORMAT_ANNOTATION = 'coxswain.dev/snapshot-format';
const FORMAT = '1';

/** What JSON may hold as it is, and YAML refuses or reads as a line break. */
const UNSAFE_IN_YAML = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** Some 6,000 lines. A tenant can edit a snapshot, and a megabyte of tokens would stall every workload. */
const MAX_YAML_TOKENS = 50_000;
const TOO_LARGE = Symbol('too large');

const parsed = new WeakMap<ConfigMap, unknown>();

export function snapshotName({ metadata }: TrainJob): string {
  return `${metadata.name}-runtime-snapshot`;
}

/** The runtime is written in the JSON subset of YAML, which is far cheaper to write and to read. */
export function snapshotBody(runtime: Runtime): ChildBody<ConfigMap> {
  const json = JSON.stringify({ ...runtime, metadata: { ...runtime.metadata, managedFields: undefined } });
  const text = json.replaceAll(UNSAFE_IN_YAML, (unsafe) => {
    return `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
  return { metadata: { annotations: { [FORMAT_ANNOTATION]: FORMAT } }, data: { [KEY]: text } };
}

/** Throws a `WorkloadError` unless the ConfigMap holds the runtime that the TrainJob refers to. */
export function readSnapshot(snapshot: ConfigMap, trainJob: TrainJob): Runtime {
  const unusable = (cause: string): Error =>
    buildError(`ConfigMap ${snapshot.metadata.name} ${cause}; delete it to copy the runtime again`);

  const format = snapshot.metadata.annotations?.[FORMAT_ANNOTATION] ?? FORMAT;
  if (format !== FORMAT) throw unusable(`has format "${format}", which this operator cannot read`);
  const text = snapshot.data?.[KEY];
  if (text === undefined) throw unusable(`has no key "${KEY}"`);
  if (!parsed.has(snapshot)) parsed.set(snapshot, parseOrUndefined(text));
  const runtime = parsed.get(snapshot);
  if (runtime === TOO_LARGE) throw unusable('holds too much YAML');
  if (!isJsonObject(runtime)) throw unusable('does not hold a YAML object');

  const { apiGroup, kind, name } = runtimeRefOf(trainJob);
  const isThatRuntime =
    typeof runtime['apiVersion'] === 'string' &&
    runtime['apiVersion'].startsWith(`${apiGroup}/`) &&
    runtime['kind'] === kind &&
    getPath(runtime, ['metadata', 'name']) === name;
  if (!isThatRuntime) throw unusable(`holds something other than ${kind} "${name}"`);
  return runtime as Runtime;
}

/** A parser's message is dropped, because it quotes the text and would carry it into an Event. */
function parseOrUndefined(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    try {
      if (!Iterator.from(new Lexer().lex(text)).drop(MAX_YAML_TOKENS).next().done) return TOO_LARGE;
      // The search for repeated keys takes quadratic time.
      const options = { logLevel: 'error', prettyErrors: false, uniqueKeys: false } as const;
      // Go writes `creationTimestamp: null` into templates.
      return parseYaml(text, (_key, value) => value ?? undefined, options);
    } catch {
      return undefined;
    }
  }
}
