import { parseWithoutManagedFields } from '@coxswain/kube';
import { getPath, isJsonObject } from '@coxswain/sdk';
import type { KubeObject } from '@coxswain/sdk';

/** The part of an `AdmissionReview` request that a verdict depends on. */
export interface AdmissionRequest {
  uid: string;
  operation?: string;
  namespace?: string;
  subResource?: string;
  object?: KubeObject | null;
  oldObject?: KubeObject | null;
}

const OBJECT_FIELDS = ['object', 'oldObject'];

function isObjectOrAbsent(value: unknown): boolean {
  return value == null || (isJsonObject(value) && isJsonObject(value.metadata ?? {}));
}

/** Throws an error that says what is wrong with the body. */
export function parseAdmissionRequest(body: string): AdmissionRequest {
  const review = parseWithoutManagedFields(body, (parsed) =>
    OBJECT_FIELDS.map((field) => getPath(parsed, ['request', field])),
  );
  const request = isJsonObject(review) ? review.request : undefined;
  if (!isJsonObject(request)) throw new Error('request must be an object');
  if (typeof request.uid !== 'string') throw new Error('request.uid must be a string');
  for (const field of ['operation', 'namespace', 'subResource']) {
    if (typeof (request[field] ?? '') !== 'string') throw new Error(`request.${field} must be a string`);
  }
  for (const field of OBJECT_FIELDS) {
    if (!isObjectOrAbsent(request[field])) throw new Error(`request.${field} must be a Kubernetes object`);
  }
  if (!request.object && (request.operation === 'CREATE' || request.operation === 'UPDATE')) {
    throw new Error(`request.object is required for ${request.operation}`);
  }
  return request as unknown as AdmissionRequest;
}
