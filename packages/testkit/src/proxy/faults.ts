import { isMatch, type ProxiedRequest, type RequestMatch } from './request.ts';

export type Fault =
  /** The API server never sees the request, and the proxy answers in its place. */
  | { type: 'refuse'; code: number; message?: string; retryAfterSeconds?: number }
  /** The API server never sees the request, and nothing answers. */
  | { type: 'ignore' }
  /** The API server gets another body, as if a webhook had changed it. */
  | { type: 'rewrite'; rewrite(request: ProxiedRequest): unknown }
  /** The request succeeds, and the client sees its stream break. */
  | { type: 'lose-reply' }
  /** The request succeeds, and nothing more passes in either direction until `kill` has ended the client. */
  | { type: 'kill'; kill(): Promise<void> };

export interface FaultSchedule {
  /** The first matching request to get the fault. For `lose-reply` and `kill` only successes count. Default: 1. */
  nth?: number;
  /** How many get it. Default: one if `nth` is given, and otherwise all. */
  times?: number;
}

export interface Injection {
  /** How many requests got the fault so far. */
  readonly hits: number;
  remove(): void;
}

interface Rule {
  match: RequestMatch;
  fault: Fault;
  toSkip: number;
  times: number;
  hits: number;
}

export class FaultRules {
  readonly #rules = new Set<Rule>();

  add(match: RequestMatch, fault: Fault, { nth, times = nth ? 1 : Infinity }: FaultSchedule): Injection {
    const rule = { match, fault, toSkip: (nth ?? 1) - 1, times, hits: 0 };
    this.#rules.add(rule);
    return {
      get hits() {
        return rule.hits;
      },
      remove: () => void this.#rules.delete(rule),
    };
  }

  /** The fault of the oldest rule of these types that is due. Older rules that match count the request too. */
  take<Type extends Fault['type']>(
    request: ProxiedRequest,
    ...types: Type[]
  ): Extract<Fault, { type: Type }> | undefined {
    for (const rule of this.#rules) {
      const isCandidate = rule.hits < rule.times && types.includes(rule.fault.type as Type);
      if (!isCandidate || !isMatch(rule.match, request) || rule.toSkip-- > 0) continue;
      rule.hits++;
      return rule.fault as Extract<Fault, { type: Type }>;
    }
    return undefined;
  }
}

const REASONS: Record<number, string> = {
  403: 'Forbidden',
  409: 'Conflict',
  410: 'Expired',
  422: 'Invalid',
  429: 'TooManyRequests',
  500: 'InternalError',
  503: 'ServiceUnavailable',
};

/** A refusal as the API server words it. */
export function statusOf(code: number, message = `the fault proxy answered ${code}`): object {
  return { apiVersion: 'v1', kind: 'Status', status: 'Failure', code, reason: REASONS[code], message };
}
