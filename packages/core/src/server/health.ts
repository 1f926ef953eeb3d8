import { pathOf, sendText } from './http.ts';
import type { Handler } from './http.ts';

export interface ReadinessCheck {
  name: string;
  /** Why the check fails. */
  failure?: string | undefined;
  /** Worth knowing, though the check passes. */
  note?: string | undefined;
}

export interface HealthRoutes {
  livenessPath: string;
  readinessPath: string;
  checks: () => readonly ReadinessCheck[];
  /** Answers every other path. */
  otherwise?: Handler | undefined;
}

function describe({ name, failure, note }: ReadinessCheck): string {
  return failure === undefined ? `[+]${name} ${note ?? 'ok'}` : `[-]${name} failed: ${failure}`;
}

/** Liveness is that the event loop answers: a restart cures nothing else, least of all an API server outage. */
export function healthHandler({ livenessPath, readinessPath, checks, otherwise }: HealthRoutes): Handler {
  return (request, response) => {
    const path = pathOf(request);
    if (path === livenessPath) return sendText(response, 200, 'ok');
    if (path !== readinessPath) {
      return otherwise ? otherwise(request, response) : sendText(response, 404, 'not found');
    }
    const results = checks();
    const isReady = results.every(({ failure }) => failure === undefined);
    sendText(
      response,
      isReady ? 200 : 503,
      [...results.map(describe), isReady ? 'ok' : 'not ready'].join('\n'),
    );
  };
}
