import type { Context } from './observed.ts';
import type { KubeObject } from './wire.ts';

/** One fault in a request, or a warning, which does not refuse it. */
export interface Finding {
  type:
    'Invalid' | 'Required' | 'Forbidden' | 'Duplicate' | 'NotFound' | 'NotSupported' | 'TooLong' | 'Warning';
  /** As Kubernetes writes it: `spec.replicatedJobs[0].name`. */
  field: string;
  message: string;
}

/** A look-up that misses the cache is confirmed with the API server; one that fails refuses the request. */
export interface AdmissionContext<T, Settings = unknown> extends Context<Settings> {
  /** The stored object on an update; absent on a create. */
  readonly previous?: T;
}

/** How a webhook is registered. Every field has a default derived from the kind. */
export interface WebhookRoute {
  name?: string;
  path?: string;
  /** Default: both. */
  operations?: readonly ('CREATE' | 'UPDATE')[];
  /** The API server calls the webhook only for objects that have this annotation. Default: for all. */
  annotation?: string;
  objectSelector?: {
    matchExpressions: {
      key: string;
      operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist';
      values?: string[];
    }[];
  };
}

/**
 * On a create the object has a namespace but no uid, and its name is empty while it only has `generateName`.
 * `defaults` runs before the API server has checked the schema, so a required field may be missing there.
 */
export interface Admission<T extends KubeObject = KubeObject, Settings = unknown> {
  /** Changes `draft` in place. It must be idempotent. Throwing a `WorkloadError` refuses with 403. */
  defaults?(draft: T, context: AdmissionContext<T, Settings>): void;
  /** Not called for an update that only removes finalizers. */
  validate?(object: T, context: AdmissionContext<T, Settings>): Iterable<Finding>;
  /** 422 `Invalid` (default) or 403 `Forbidden`. */
  refusal?: 'Invalid' | 'Forbidden';
  mutating?: WebhookRoute;
  validating?: WebhookRoute;
}
