import type { OperatorAddress } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import type { Lookups } from '../controller/lookups.ts';
import { contextOf } from '../plugin/observed.ts';
import type { AdmissionRoute } from './admission-handler.ts';
import type { PluginWebhooks } from './config.ts';
import { verdictOn } from './verdict.ts';

/** What answers at the path of each webhook that is switched on. */
export function routesOf(
  plugins: readonly PluginWebhooks[],
  { lookups, clock, operator }: { lookups: Lookups; clock: Clock; operator: () => OperatorAddress },
): [path: string, AdmissionRoute][] {
  return plugins.flatMap(({ active, webhooks }) =>
    webhooks.map((webhook): [string, AdmissionRoute] => [
      webhook.path,
      (request, signal) => {
        const session = { namespace: request.namespace ?? '', signal, urgent: true };
        const environment = { now: clock.date(), operator: operator() };
        return verdictOn(request, webhook, (run) =>
          lookups.resolve(session, (reader) => run(contextOf(active, { ...environment, reader }))),
        );
      },
    ]),
  );
}
