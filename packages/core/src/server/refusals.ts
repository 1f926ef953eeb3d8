import { getPath, qualifiedPluralOf } from '@coxswain/sdk';
import type { ApiKind, Finding, KubeObject } from '@coxswain/sdk';

/** A Kubernetes `Status`, as the API server relays it to the client. */
export interface Refusal {
  status: 'Failure';
  code: number;
  reason: string;
  message: string;
  details?: {
    name: string;
    group: string;
    kind: string;
    causes: { reason: string; field: string; message: string }[];
  };
}

export type Fault = Finding & { type: Exclude<Finding['type'], 'Warning'> };

const WORDING: Record<Fault['type'], { words: string; showsValue: boolean }> = {
  Invalid: { words: 'Invalid value', showsValue: true },
  Required: { words: 'Required value', showsValue: false },
  Forbidden: { words: 'Forbidden', showsValue: false },
  Duplicate: { words: 'Duplicate value', showsValue: true },
  NotFound: { words: 'Not found', showsValue: true },
  NotSupported: { words: 'Unsupported value', showsValue: true },
  TooLong: { words: 'Too long', showsValue: false },
};

const LONGEST_VALUE_SHOWN = 256;

/** The value at `spec.jobs[0].labels[example.com/key]`, if it is a short scalar. */
function valueAt(object: KubeObject, field: string): string | undefined {
  const path = [...field.matchAll(/\[([^[\]]*)\]|[^.[]+/g)].map(([step, key]) => key ?? step);
  const value = getPath(object, path);
  if (value === undefined || typeof value === 'object') return undefined;
  const text = JSON.stringify(value);
  return text.length <= LONGEST_VALUE_SHOWN ? text : undefined;
}

function explain(fault: Fault, object: KubeObject): string {
  const { words, showsValue } = WORDING[fault.type];
  return [words, showsValue && valueAt(object, fault.field), fault.message].filter(Boolean).join(': ');
}

export function withField({ field, message }: Pick<Finding, 'field' | 'message'>): string {
  return field ? `${field}: ${message}` : message;
}

function nameOf({ metadata }: KubeObject): string {
  return metadata.name || (metadata.generateName ?? '');
}

export function forbidden(kind: ApiKind, object: KubeObject, why: string): Refusal {
  const message = `${qualifiedPluralOf(kind)} "${nameOf(object)}" is forbidden: ${why}`;
  return { status: 'Failure', code: 403, reason: 'Forbidden', message };
}

export function internalError(message: string): Refusal {
  return { status: 'Failure', code: 500, reason: 'InternalError', message };
}

/** Lists every fault, in the words that the API server uses for its own kinds. */
export function refusalFor(
  kind: ApiKind,
  object: KubeObject,
  faults: readonly Fault[],
  style: 'Invalid' | 'Forbidden' = 'Invalid',
): Refusal {
  const causes = faults.map((fault) => ({
    reason: `FieldValue${fault.type}`,
    field: fault.field,
    message: explain(fault, object),
  }));
  const lines = causes.map(withField).join(', ');
  const summary = causes.length > 1 ? `[${lines}]` : lines;
  const details = { name: nameOf(object), group: kind.group, kind: kind.kind, causes };
  if (style === 'Forbidden') return { ...forbidden(kind, object, summary), details };
  const qualifiedKind = kind.group ? `${kind.kind}.${kind.group}` : kind.kind;
  const message = `${qualifiedKind} "${details.name}" is invalid: ${summary}`;
  return { status: 'Failure', code: 422, reason: 'Invalid', message, details };
}
