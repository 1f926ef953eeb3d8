import { dns1123LabelFault } from '@coxswain/sdk';
import { StartupError } from '../base/errors.ts';
import { describeUnknown } from '../base/unknown-name.ts';
import { FIELDS, LIMITED, readCount, readDuration } from '../recovery/policy.ts';
import type { Bounds, Policy, RecoverySettings } from '../recovery/policy.ts';
import type { OperatorOptions, RecoveryBounds } from './options.ts';

function checked<Value>(field: string, value: Value | string): Value {
  if (typeof value === 'string') throw new StartupError(`${field}: ${value}`);
  return value;
}

function policyIn(field: string, given: object | undefined, known: readonly string[]): Policy {
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    entries.map(([name, value]) => {
      if (!known.includes(name))
        throw new StartupError(`${field}: ${describeUnknown('setting', name, known)}`);
      return [name, checked<unknown>(`${field}.${name}`, FIELDS[name as keyof Policy].read(String(value)))];
    }),
  );
}

function boundsIn(field: string, given: RecoveryBounds, under?: Bounds): Bounds {
  return {
    defaults: { ...under?.defaults, ...policyIn(`${field}.defaults`, given.defaults, Object.keys(FIELDS)) },
    limits: { ...under?.limits, ...policyIn(`${field}.limits`, given.limits, LIMITED) },
  };
}

/** Throws a `StartupError` that names the option at fault. */
export function configureRecovery({
  history = {},
  recovery = {},
}: Pick<OperatorOptions, 'history' | 'recovery'>): RecoverySettings {
  const { maxInfrastructureRecoveries = 100, readLogs = false, forceDeleteAfter } = recovery;
  const everywhere = boundsIn('recovery', recovery);
  const namespaces = Object.entries(recovery.namespaces ?? {}).map(([name, given]) => {
    const fault = dns1123LabelFault(name);
    if (fault)
      throw new StartupError(`recovery.namespaces: ${JSON.stringify(name)} is not a valid name: ${fault}`);
    return [name, boundsIn(`recovery.namespaces.${name}`, given, everywhere)] as const;
  });
  return {
    ...everywhere,
    namespaces: new Map(namespaces),
    readLogs,
    maxInfrastructureRecoveries: checked(
      'recovery.maxInfrastructureRecoveries',
      readCount(String(maxInfrastructureRecoveries)),
    ),
    forceDeleteAfterMs:
      forceDeleteAfter === undefined
        ? undefined
        : checked<number>('recovery.forceDeleteAfter', readDuration(forceDeleteAfter)),
    retentionMs: checked('history.retention', readDuration(history.retention ?? '7d')),
  };
}
