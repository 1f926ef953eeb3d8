import type { JobSetSpec } from '@coxswain/plugin-jobset';
import { isJsonObject } from '@coxswain/sdk';
import type { Container, EnvVar, Finding, Infer, Schema } from '@coxswain/sdk';
import { headOf, nodesOf, type Draft } from '../build/draft.ts';
import { trainerContainerOf } from '../build/jobs.ts';
import { upsertEnv } from '../build/upsert.ts';
import type { Trainer } from '../schema/spec.ts';
import type { MlPolicy } from './policy.ts';
import { rankVariable } from './rendezvous.ts';

/** One TrainJob's runtime, patched and sized. */
export interface Training {
  readonly name: string;
  readonly namespace: string;
  /** The TrainJob's `spec.trainer`. Its image, command, arguments and variables are applied after the policy. */
  readonly trainer: Readonly<Trainer>;
  /** How many pods train. */
  readonly numNodes: number;
  /** The host name of the first of them. */
  readonly head: string;
  /** As a variable's `valueFrom`, it gives each of them its index. */
  readonly rank: NonNullable<EnvVar['valueFrom']>;
  /** The JobSet in the making. */
  readonly spec: JobSetSpec;
  /** The container `node` of the trainer job, if the runtime has one. */
  readonly container: Container | undefined;
  /** Sets variables of that container, in place of any with the same names. */
  readonly setEnv: (...variables: EnvVar[]) => void;
}

/** How an extension sets pods up for a framework. Every function is pure. */
export interface OutsideMlPolicy<Options extends Schema = Schema> {
  /** Its field in a runtime's `mlPolicy`, in lowerCamelCase. */
  readonly name: string;
  /** The schema of that field. */
  readonly options: Options;
  /** Variables that the policy sets and `trainer.env` may not. */
  readonly reservedEnv?: readonly string[];
  /** Changes `training.spec` in place. */
  apply(training: Training, options: Infer<Options>): void;
  /** Faults of a TrainJob, and warnings. */
  validate?(training: Training, options: Infer<Options>): Iterable<Finding>;
  /** Faults of a runtime's options that their schema cannot state. */
  validateOptions?(options: Infer<Options>): Iterable<Finding>;
}

const FIELDS = ['name', 'options', 'reservedEnv', 'apply', 'validate', 'validateOptions'];
const FUNCTIONS = ['apply', 'validate', 'validateOptions'];
/** The CRD has a rule that names each policy, and the API server cannot compile one that holds these words. */
const CEL_WORDS =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;

/** Node checks no types, so this does. `taken` has the fields that `mlPolicy` has already. */
export function outsidePolicyFault(policy: unknown, taken: readonly string[]): string | undefined {
  if (!isJsonObject(policy)) return 'give an object with name, options and apply';
  const { name, options, reservedEnv = [] } = policy;
  const unknown = Object.keys(policy).find((field) => !FIELDS.includes(field));
  if (unknown !== undefined) return `${unknown}: is not a field; choose from ${FIELDS.join(', ')}`;
  if (typeof name !== 'string' || !/^[a-z][a-zA-Z0-9]{0,62}$/.test(name))
    return 'name: must be letters and digits in lowerCamelCase, such as deepSpeed';
  if (CEL_WORDS.test(name)) return `name: ${name} is a reserved word in a CRD's rules; choose another`;
  if (taken.includes(name)) return `name: mlPolicy already has the field ${name}; choose another`;
  if (!isJsonObject(options) || options.type !== 'object')
    return 'options: must be the schema of an object, such as schema.partial({})';
  if (!Array.isArray(reservedEnv)) return 'reservedEnv: must be a list of names';
  for (const field of FUNCTIONS) {
    const value = policy[field];
    if (value === undefined && field !== 'apply') continue;
    if (typeof value !== 'function') return `${field}: must be a function`;
    if (value.constructor.name.startsWith('Async')) return `${field}: cannot be async`;
  }
  return undefined;
}

function trainingOf(draft: Draft): Training {
  const { name, namespace, trainer, spec } = draft;
  const container = trainerContainerOf(spec);
  return {
    name,
    namespace,
    trainer,
    numNodes: nodesOf(draft),
    head: headOf(draft),
    rank: rankVariable('').valueFrom ?? {},
    spec,
    container,
    setEnv: (...variables) => upsertEnv(container, variables),
  };
}

export function asMlPolicy(policy: OutsideMlPolicy): MlPolicy {
  return {
    ...policy,
    apply: (draft, options) => policy.apply(trainingOf(draft), options),
    validate: (draft, options) => policy.validate?.(trainingOf(draft), options) ?? [],
  };
}
