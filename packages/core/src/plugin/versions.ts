import { apiVersionOf, clone, isJsonObject, resourceFromCrd } from '@coxswain/sdk';
import type { AnyPlugin, KubeObject, Manifest, OtherVersion, Resource } from '@coxswain/sdk';
import type { CrdSpec } from '@coxswain/sdk/internal';
import { messageOf } from '../base/errors.ts';
import { resourcesOf } from './crd.ts';

/** The kinds of a plugin whose versions the operator converts. */
export function convertedKindsOf(plugin: AnyPlugin): Resource[] {
  return resourcesOf(plugin).filter(({ otherVersions }) => otherVersions?.length);
}

const relabelled = new WeakMap<Resource, OtherVersion[]>();

/** Those that the plugin converts, or else those of a given CRD that the API server converts by their name alone. */
export function otherVersionsOf(hub: Resource): readonly OtherVersion[] {
  const { crd, otherVersions } = hub;
  if (otherVersions?.length || !crd) return otherVersions ?? [];
  const { versions, conversion } = crd.spec as CrdSpec;
  if (conversion?.strategy === 'Webhook') return [];
  const same = (object: KubeObject): object => object;
  const others =
    relabelled.get(hub) ??
    versions
      .filter(({ name, served }) => served && name !== hub.version)
      .map(({ name }) => ({ resource: resourceFromCrd(crd, { version: name }), toHub: same, fromHub: same }));
  relabelled.set(hub, others);
  return others;
}

/** The hub, then each other version that clients can use. */
export function servedVersionsOf(hub: Resource): Resource[] {
  return [hub, ...otherVersionsOf(hub).flatMap(({ resource, served = true }) => (served ? [resource] : []))];
}

function run(
  version: OtherVersion,
  direction: 'toHub' | 'fromHub',
  object: Manifest,
  to: Resource,
): Manifest {
  const { kind, metadata } = object;
  try {
    const result: unknown = version[direction](clone({ ...object, spec: object.spec ?? {} }) as KubeObject);
    if (result instanceof Promise) {
      // Nothing else waits for it, and a rejection would end the process.
      result.catch(() => undefined);
      throw new Error('it is async; a conversion is pure, and returns the object itself');
    }
    if (!isJsonObject(result)) throw new Error('it must return an object, such as { spec, status }');
    // The API server lets a conversion change nothing else in the metadata.
    const { labels, annotations } = { ...metadata, ...(result.metadata as object | undefined) };
    return clone({
      ...result,
      apiVersion: apiVersionOf(to),
      kind,
      metadata: { ...metadata, labels, annotations },
    });
  } catch (error) {
    const subject = [kind, [metadata.namespace, metadata.name].filter(Boolean).join('/')].join(' ').trim();
    const step = `${direction} of ${version.resource.version}`;
    throw new Error(`${subject} cannot be converted to ${to.version}: ${step} failed: ${messageOf(error)}`, {
      cause: error,
    });
  }
}

/** The object in another version of its kind, by way of the hub. The argument is not changed. */
export function convert(hub: Resource, object: Manifest, apiVersion: string): Manifest {
  const [from, to] = [object.apiVersion, apiVersion].map((wanted) => {
    const found = otherVersionsOf(hub).find(({ resource }) => apiVersionOf(resource) === wanted);
    if (found || wanted === apiVersionOf(hub)) return found;
    throw new Error(
      `${hub.kind} has no conversion for ${JSON.stringify(wanted)}; add one with withVersion()`,
    );
  });
  if (from === to) return object;
  const inHub = from ? run(from, 'toHub', object, hub) : object;
  return to ? run(to, 'fromHub', inHub, to.resource) : inHub;
}
