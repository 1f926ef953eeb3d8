import { Preview, type OfflinePlugins } from '@coxswain/core/internal';
import { isJsonObject, secrets } from '@coxswain/sdk';
import type { Finding, Manifest } from '@coxswain/sdk';
import type { SourceObject } from '../files/objects.ts';
import { describePlace, type Place, type Remark } from '../files/remark.ts';
import {
  asNew,
  checkNamespace,
  checkSkipped,
  checkType,
  withoutExportedChildren,
  type Namespaces,
} from './inputs.ts';

export interface Rendering {
  /** As JSON, which takes a fraction of the memory that objects do. */
  children: string[];
  remarks: Remark[];
  workloadCount: number;
}

const MAX_OUTPUT_MEBIBYTES = 128;
/** The API server's limit for a request. */
const MAX_OBJECT_MEBIBYTES = 3;
const SECRET_PLACEHOLDER = 'placeholder, not for use';
const MENTIONED_FIELD = /\b(?:spec|metadata)(?:\.[\w-]+|\[[^[\]\s]*\])+/;

const isFault = ({ type }: Finding): boolean => type !== 'Warning';
const titleOf = ({ kind, metadata: { name, generateName } }: Manifest): string =>
  [kind, name ?? generateName].filter((part) => typeof part === 'string').join(' ');

/** Keys that come from fixed bytes are the same for everyone, so they must never reach a cluster. */
function withPlaceholders(child: Manifest): Manifest {
  if (child.kind !== secrets.kind || child.apiVersion !== secrets.version) return child;
  const filled = (map: unknown, value: string): object | undefined =>
    isJsonObject(map) ? Object.fromEntries(Object.keys(map).map((key) => [key, value])) : undefined;
  const data = filled(child.data, btoa(SECRET_PLACEHOLDER));
  return { ...child, data, stringData: filled(child.stringData, SECRET_PLACEHOLDER) };
}

function inReadingOrder({ apiVersion, kind, metadata, ...content }: Manifest): Manifest {
  return { apiVersion, kind, metadata, ...content };
}

/** One run over a set of files. */
class Renderer {
  readonly remarks: Remark[] = [];
  readonly #preview: Preview;
  readonly #seen = new Map<string, SourceObject>();
  #room = MAX_OUTPUT_MEBIBYTES * 2 ** 20;

  constructor(plugins: OfflinePlugins) {
    this.#preview = new Preview(plugins);
  }

  report(source: SourceObject, findings: readonly Finding[], place?: Place): void {
    for (const { type, field, message } of findings) {
      this.remarks.push({
        ...(place ?? source.placeOf(field || (MENTIONED_FIELD.exec(message)?.[0] ?? ''))),
        severity: type === 'Warning' ? 'warning' : 'error',
        message: [titleOf(source.manifest), field, message].filter(Boolean).join(': '),
      });
    }
  }

  store(manifest: Manifest): void {
    if (typeof manifest.metadata.name === 'string') this.#preview.store(manifest);
  }

  /** Gives the object as it would be stored, or nothing if it would be refused. */
  async admit(source: SourceObject, namespaces: Namespaces): Promise<Manifest | undefined> {
    if (JSON.stringify(source.manifest).length > MAX_OBJECT_MEBIBYTES * 2 ** 20) {
      const message = `is larger than the ${MAX_OBJECT_MEBIBYTES} MiB that an API server takes`;
      return void this.report(source, [{ type: 'TooLong', field: '', message }]);
    }
    const { object, findings } = await this.#preview.admit(source.manifest);
    findings.push(...checkNamespace(object, namespaces));
    this.report(source, findings);
    return findings.some(isFault) ? undefined : object;
  }

  /** As with `kubectl apply`, the last of two namesakes stays. Gives the one that this object replaces. */
  replacedBy(source: SourceObject): SourceObject | undefined {
    const { apiVersion, kind, metadata } = source.manifest;
    if (!metadata.name) return undefined;
    const identity = JSON.stringify([apiVersion, kind, metadata.namespace, metadata.name]);
    const earlier = this.#seen.get(identity);
    this.#seen.set(identity, source);
    if (earlier) {
      const message = `replaces the one at ${describePlace(earlier.placeOf(''))}`;
      this.report(source, [{ type: 'Warning', field: '', message }]);
    }
    return earlier;
  }

  async childrenOf(source: SourceObject, admitted: Manifest): Promise<string[]> {
    const children: string[] = [];
    for await (const step of this.#preview.descendantsOf(admitted)) {
      if ('note' in step) {
        const message = `${titleOf(source.manifest)}: ${step.note}`;
        this.remarks.push({ ...source.placeOf(''), severity: 'note', message });
        continue;
      }
      if ('finding' in step) {
        const { finding, fieldOfChild } = step;
        this.report(
          source,
          [finding],
          fieldOfChild === undefined ? undefined : source.originOf(fieldOfChild),
        );
        continue;
      }
      const text = JSON.stringify(inReadingOrder(withPlaceholders(step.child)));
      if ((this.#room -= text.length) < 0) {
        const message = `with its children the output would be over ${MAX_OUTPUT_MEBIBYTES} MiB`;
        this.report(source, [{ type: 'TooLong', field: '', message }]);
        return [];
      }
      children.push(text);
    }
    return children;
  }
}

/** The children of every workload among `objects`, and all that is wrong with any of them. */
export async function render(
  objects: readonly SourceObject[],
  plugins: OfflinePlugins,
  namespaces: Namespaces,
): Promise<Rendering> {
  const renderer = new Renderer(plugins);
  const sources = withoutExportedChildren(objects, plugins).map((source) => ({
    ...source,
    manifest: asNew(source.manifest, plugins, namespaces),
  }));
  const {
    workloads = [],
    companions = [],
    others = [],
  } = Object.groupBy(sources, ({ manifest }) => {
    if (plugins.reconcilerOf(manifest)) return 'workloads';
    return plugins.resourceOf(manifest) ? 'companions' : 'others';
  });

  // In this order, so that a workload finds its runtime wherever that stands in the files.
  const typeOf = ({ manifest }: SourceObject): string => `${manifest.apiVersion} ${manifest.kind}`;
  for (const ofOneKind of Map.groupBy(others, typeOf).values()) {
    for (const [position, source] of ofOneKind.entries()) {
      const slips = checkType(source.manifest, plugins);
      renderer.report(source, slips);
      if (position === 0 && slips.length === 0)
        renderer.report(source, checkSkipped(source.manifest, ofOneKind.length, plugins));
      renderer.store(source.manifest);
    }
  }
  for (const source of companions) {
    const admitted = await renderer.admit(source, namespaces);
    renderer.replacedBy(source);
    if (admitted) renderer.store(admitted);
  }
  const children = new Map<SourceObject | undefined, string[]>();
  for (const source of workloads) {
    const admitted = await renderer.admit(source, namespaces);
    children.delete(renderer.replacedBy(source));
    if (admitted) children.set(source, await renderer.childrenOf(source, admitted));
  }
  return {
    children: [...children.values()].flat(),
    remarks: renderer.remarks,
    workloadCount: workloads.length,
  };
}
