import { isAsyncFunction } from 'node:util/types';
import { getPath } from '@coxswain/sdk';
import type { Plugin } from '@coxswain/sdk';

const FIX = 'remove async, and declare I/O in probes, actions or finalize';

/** A promise is true and cannot be listed, so with one of these no workload could ever run safely. */
const FATAL = ['children', 'podSets', 'isFinished', 'isManagedElsewhere', 'recognizes', 'owns', 'reads'];
const FAILURES = ['failures.policy', 'failures.fail', 'failures.restarts', 'failures.progress'];
const ADMISSION = ['admission.defaults', 'admission.validate'];
const OTHERS = [
  ...['status', 'decide', 'cleanup', 'expiresAt', 'announce', 'effects', 'validateSettings', 'stock'],
  ...['announceExpiry', 'replaces.pods.serves', 'suspension.podTemplates', 'events.reasonFor', ...ADMISSION],
];

function asyncAmong(holder: object, fields: readonly string[]): string[] {
  return fields.filter((field) => isAsyncFunction(getPath(holder, field.split('.'))));
}

export function asyncHookFault(plugin: Plugin): string | undefined {
  const inActions = Object.entries(plugin.actions ?? {}).flatMap(([name, action]) =>
    asyncAmong(action, ['when', 'occasion']).map((field) => `actions.${name}.${field}`),
  );
  const [field] = [...asyncAmong(plugin, [...FATAL, ...FAILURES]), ...inActions];
  return field && `${field}: is async, and the core never waits for it; ${FIX}`;
}

/** These loaded in an earlier release, and the rest of such a plugin may work, so they are not refused. */
export function asyncHookWarnings(plugin: Plugin): string[] {
  const inCompanions = (plugin.companions ?? []).flatMap((companion, index) =>
    asyncAmong(companion, ADMISSION).map((field) => `companions[${index}].${field}`),
  );
  return [...asyncAmong(plugin, OTHERS), ...inCompanions].map(
    (field) => `${field}: is async, and the core never waits for it, so its result is lost; ${FIX}`,
  );
}
