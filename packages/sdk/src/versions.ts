import type { OtherVersion, Resource } from './resource.ts';
import type { KubeObject, Metadata } from './wire.ts';

/** What a conversion gives: the object's content, and its labels or annotations where those change. */
export type Converted<T extends KubeObject> = Omit<T, keyof KubeObject> & { metadata?: Metadata };

/**
 * The resource with one more version, which the operator's webhook converts. The plugin sees only `hub`.
 * Both functions are pure. They get a copy, which has a `spec` but may not have been validated yet.
 */
export function withVersion<Hub extends KubeObject, Other extends KubeObject>(
  hub: Resource<Hub>,
  other: Resource<Other>,
  conversion: Omit<OtherVersion, 'resource' | 'toHub' | 'fromHub'> & {
    toHub: (object: NoInfer<Other>) => Converted<NoInfer<Hub>>;
    fromHub: (object: NoInfer<Hub>) => Converted<NoInfer<Other>>;
  },
): Resource<Hub> {
  return { ...hub, otherVersions: [...(hub.otherVersions ?? []), { ...conversion, resource: other }] };
}
