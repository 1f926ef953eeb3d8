import type { KubeClient } from '@coxswain/kube';
import type { Registry } from 'prom-client';
import { bearerTokenOf, pathOf, send, sendText } from './http.ts';
import type { Handler } from './http.ts';
import { mayGetPath, reviewToken } from './reviews.ts';

const PATH = '/metrics';

/** With a `reviewer`, only callers that RBAC allows to get the path are answered. */
export function metricsHandler(registry: Registry, reviewer?: KubeClient): Handler {
  return async (request, response) => {
    if (pathOf(request) !== PATH) return sendText(response, 404, 'not found');
    if (reviewer) {
      const caller = await reviewToken(reviewer, bearerTokenOf(request) ?? '');
      if (!caller) {
        response.setHeader('www-authenticate', 'Bearer');
        return sendText(response, 401, 'a valid bearer token is needed');
      }
      if (!(await mayGetPath(reviewer, caller, PATH))) {
        return sendText(response, 403, `${caller.username} may not get ${PATH}`);
      }
    }
    send(response, 200, registry.contentType, await registry.metrics());
  };
}
