import { loadConnection } from '@coxswain/kube';
import type { Logger } from '../base/logger.ts';
import { createLogger } from '../base/logger.ts';
import { declarationWarningsOf } from '../plugin/check-declaration.ts';
import { compose } from './composition.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { OperatorOptions } from './options.ts';
import { configOf } from './config.ts';

export interface Operator {
  /** Resolves when `/readyz` turns 200, whoever leads. Rejects if the operator ends before that. */
  readonly ready: Promise<void>;
  /** Resolves after `stop`. Rejects, with a one-line message, if it cannot start or loses its Lease. */
  readonly done: Promise<void>;
  /** Once ready, the ports in use: `health`, `metrics`, `webhooks`, and each service's by its name. */
  readonly ports: Readonly<Record<string, number | undefined>>;
  readonly logger: Logger;
  /** Shuts down gracefully, at any point. It never rejects, and leaves no timer or socket behind. */
  readonly stop: () => Promise<void>;
}

function usesServiceAccount({ kubeconfig, context }: OperatorOptions): boolean {
  const { KUBECONFIG, KUBERNETES_SERVICE_HOST } = process.env;
  return Boolean(KUBERNETES_SERVICE_HOST) && !kubeconfig && !context && !KUBECONFIG;
}

async function assemble(options: OperatorOptions, logger: Logger): Promise<Lifecycle> {
  // A mistake in the options is reported whether or not there is a cluster.
  const config = configOf(options);
  for (const warning of config.plugins.flatMap(({ active }) => declarationWarningsOf(active)))
    logger.warn(warning);
  const connection = await loadConnection(options);
  const isAtHome = options.operatorNamespace === undefined && usesServiceAccount(options);
  return compose(
    isAtHome ? configOf({ ...options, operatorNamespace: connection.namespace }) : config,
    connection,
    logger,
  );
}

/** Runs plugins against a cluster. It touches nothing process-wide, so signals are the caller's to handle. */
export function startOperator(options: OperatorOptions): Operator {
  const logger = createLogger(options.log);
  const stopping = new AbortController();
  const readiness = Promise.withResolvers<void>();
  let lifecycle: Lifecycle | undefined;

  const done = assemble(options, logger).then((assembled) => {
    lifecycle = assembled;
    return lifecycle.run(stopping.signal, readiness.resolve);
  });
  const ended = done.then(
    () => readiness.reject(new Error('the operator was stopped before it was ready')),
    readiness.reject,
  );
  // A caller may await either promise alone.
  readiness.promise.catch(() => undefined);

  return {
    ready: readiness.promise,
    done,
    logger,
    get ports() {
      return lifecycle?.ports ?? {};
    },
    stop() {
      stopping.abort();
      return ended;
    },
  };
}
