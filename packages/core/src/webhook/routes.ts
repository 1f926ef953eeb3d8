import type { OperatorAddress } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import type { Lookups } from '../controller/lookups.ts';
import type { WritePace } from '../controller/write-pace.ts';
import { contextOf } from '../plugin/observed.ts';
import type { AdmissionRoute } from './admission-handler.ts';
import type { PluginWebhooks } from './config.ts';
import { verdictOn } from './verdict.ts';
import { qualifiedPathOf } from './shared-paths.ts';

interface RouteDependencies {
  lookups: Lookups;
  clock: Clock;
  pace: WritePace;
  operator: () => OperatorAddress;
}

/** What answers at the path of each webhook that is switched on. */
export function routesOf(
  plugins: readonly PluginWebhooks[],
  { lookups, clock, pace, operator }: RouteDependencies,
): [path: string, AdmissionRoute][] {
  return plugins.flatMap(({ active, webhooks }) =>
    webhooks.map((webhook): [string, AdmissionRoute] => [
      webhook.path,
      (request, signal) => {
        pace.noteAdmission();
        const session = { namespace: request.namespace ?? '', signal, urgent: true };
        const environment = { now: clock.date(), operator: operator() };
        return verdictOn(request, webhook, (run) =>
          lookups.resolve(session, (reader) => run(contextOf(active, { ...environment, reader }))),
        );
      },
    ]),
  );
}

/** Each webhook also answers under its plugin's name, since the chart or a newer replica may register it there. */
export function withQualifiedPaths(
  plugins: readonly PluginWebhooks[],
  routes: readonly [path: string, AdmissionRoute][],
): Map<string, AdmissionRoute> {
  const answered = new Map(routes);
  for (const { name, webhooks } of plugins) {
    for (const { path } of webhooks) {
      const [route, alias] = [answered.get(path), qualifiedPathOf(name, path)];
      if (route && !answered.has(alias)) answered.set(alias, route);
    }
  }
  return answered;
}
