import type { AdmissionMetrics } from '../metrics/runtime-metrics.ts';
import type { IncomingMessage } from 'node:http';
import { stringifyJson } from '@coxswain/sdk';
import type { Logger } from '../base/logger.ts';
import { messageOf } from '../base/errors.ts';
import { pathOf, queryOf, sendJson, sendText } from '../server/http.ts';
import type { Handler } from '../server/http.ts';
import { faultFields } from '../base/logger.ts';
import { parseAdmissionRequest } from './admission-request.ts';
import type { AdmissionRequest } from './admission-request.ts';
import { internalError } from '../server/refusals.ts';
import { receiveReview } from './receive-review.ts';
import type { Verdict } from './verdict.ts';

/** An update carries two objects of up to 3 MiB each. */
const REVIEW = { name: 'an AdmissionReview', maxMebibytes: 7, parse: parseAdmissionRequest };
/** The share of the caller's timeout that a verdict may take. The rest is for the reply to arrive. */
const SHARE_OF_TIMEOUT = 0.9;

/** Gives the verdict at one path. It must settle soon after `signal` aborts. */
export type AdmissionRoute = (request: AdmissionRequest, signal: AbortSignal) => Promise<Verdict> | Verdict;

function timeoutMsOf(request: IncomingMessage): number {
  const seconds = /^([1-9]\d?)s$/.exec(queryOf(request).get('timeout') ?? '')?.[1] ?? 10;
  return Number(seconds) * 1000;
}

function reviewOf(uid: string, { refusal, patch = [], warnings = [] }: Verdict): object {
  return {
    apiVersion: 'admission.k8s.io/v1',
    kind: 'AdmissionReview',
    response: {
      uid,
      allowed: !refusal,
      status: refusal,
      ...(warnings.length > 0 && { warnings }),
      ...(patch.length > 0 && {
        patchType: 'JSONPatch',
        patch: Buffer.from(stringifyJson(patch)).toString('base64'),
      }),
    },
  };
}

export function admissionHandler(
  routes: ReadonlyMap<string, AdmissionRoute>,
  metrics: AdmissionMetrics,
  logger: Logger,
): Handler {
  async function answerInTime(
    route: AdmissionRoute,
    review: AdmissionRequest,
    request: IncomingMessage,
  ): Promise<Verdict> {
    const deadline = new AbortController();
    const timer = setTimeout(
      () => deadline.abort(new Error('no answer came in time')),
      timeoutMsOf(request) * SHARE_OF_TIMEOUT,
    );
    try {
      return await route(review, deadline.signal);
    } catch (error) {
      const about = {
        webhook: pathOf(request),
        namespace: review.namespace,
        name: review.object?.metadata?.name,
      };
      logger.error('A webhook failed, so the request is denied', { ...about, ...faultFields(error) });
      return { refusal: internalError(`the request could not be checked: ${messageOf(error)}`) };
    } finally {
      clearTimeout(timer);
    }
  }

  return async (request, response) => {
    const path = pathOf(request);
    const route = routes.get(path);
    if (!route) return sendText(response, 404, 'no webhook is served at this path');
    const ended = metrics.started(path);
    try {
      const review = await receiveReview(request, REVIEW);
      if (Array.isArray(review)) sendText(response, ...review);
      else sendJson(response, 200, reviewOf(review.uid, await answerInTime(route, review, request)));
    } finally {
      ended(response.headersSent ? response.statusCode : 500);
    }
  };
}
