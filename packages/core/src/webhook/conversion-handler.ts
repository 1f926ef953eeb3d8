import { getPath, isJsonObject, parseJson, stringifyJson } from '@coxswain/sdk';
import type { Manifest, Resource } from '@coxswain/sdk';
import { messageOf } from '../base/errors.ts';
import { faultFields, type Logger } from '../base/logger.ts';
import type { AdmissionMetrics } from '../metrics/runtime-metrics.ts';
import { convert } from '../plugin/versions.ts';
import { pathOf, send, sendText, type Handler } from '../server/http.ts';
import { conversionPathOf } from './conversions.ts';
import { receiveReview } from './receive-review.ts';

interface ConversionRequest {
  uid: string;
  desiredAPIVersion: string;
  objects: Manifest[];
}

/** One review may carry a page of a list. */
const REVIEW = { name: 'a ConversionReview', maxMebibytes: 32, parse: parseConversionRequest };

function parseConversionRequest(body: string): ConversionRequest {
  const request = getPath(parseJson(body), ['request']);
  if (!isJsonObject(request)) throw new Error('request must be an object');
  for (const field of ['uid', 'desiredAPIVersion']) {
    if (typeof request[field] !== 'string') throw new Error(`request.${field} must be a string`);
  }
  const isObject = (value: unknown): boolean => isJsonObject(value) && isJsonObject(value.metadata ?? {});
  if (!Array.isArray(request.objects) || !request.objects.every(isObject))
    throw new Error('request.objects must be a list of Kubernetes objects');
  return request as unknown as ConversionRequest;
}

/** Answers at the path of each converted kind. It reads no cache, since filling one may need it. */
export function conversionHandler(
  kinds: readonly Resource[],
  { metrics, logger, otherwise }: { metrics: AdmissionMetrics; logger: Logger; otherwise: Handler },
): Handler {
  const byPath = new Map(kinds.map((kind) => [conversionPathOf(kind), kind]));

  function answer(kind: Resource, { uid, desiredAPIVersion, objects }: ConversionRequest): object {
    try {
      const convertedObjects = objects.map((object) =>
        convert(kind, { ...object, metadata: object.metadata ?? {} }, desiredAPIVersion),
      );
      return { uid, result: { status: 'Success' }, convertedObjects };
    } catch (error) {
      logger.error('A conversion failed', { webhook: conversionPathOf(kind), ...faultFields(error) });
      return { uid, result: { status: 'Failure', message: messageOf(error) } };
    }
  }

  return async (request, response) => {
    const path = pathOf(request);
    const kind = byPath.get(path);
    if (!kind) return otherwise(request, response);
    const ended = metrics.started(path);
    try {
      const review = await receiveReview(request, REVIEW);
      if (Array.isArray(review)) return sendText(response, ...review);
      const type = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'ConversionReview' };
      send(response, 200, 'application/json', stringifyJson({ ...type, response: answer(kind, review) }));
    } finally {
      ended(response.headersSent ? response.statusCode : 500);
    }
  };
}
