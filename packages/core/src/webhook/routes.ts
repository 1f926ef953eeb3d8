import type { OperatorAddress } from '@coxswain/sdk';
import type { Lookups } from '../controller/lookups.ts';
import type { PlannedPlugin } from '../manager/plugin-config.ts';
import type { Judge } from './admission-handler.ts';
import { verdictOn } from './verdict.ts';

/** The judge at the path of each webhook that is switched on. */
export function judgesOf(
  plugins: readonly PlannedPlugin[],
  lookups: Lookups,
  operator: () => OperatorAddress,
): [path: string, Judge][] {
  return plugins.flatMap(({ active, webhooks }) =>
    webhooks.map((webhook): [string, Judge] => [
      webhook.path,
      (request, signal) => {
        const session = { declared: active.reads, namespace: request.namespace ?? '', signal, urgent: true };
        const context = { ...active.configuration, now: new Date(), operator: operator() };
        return verdictOn(request, webhook, (run) =>
          lookups.resolve(session, (reader) => run({ ...context, ...reader })),
        );
      },
    ]),
  );
}
