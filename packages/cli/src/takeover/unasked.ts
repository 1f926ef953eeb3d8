import type { OperatorOptions } from '@coxswain/core';
import type { TakeoverReport } from '@coxswain/core/internal';
import { qualifiedPluralOf } from '@coxswain/sdk';

/** A plugin that nobody asked for is part of a takeover only where its kind is installed. */
export function withoutAbsent(
  report: TakeoverReport,
  options: OperatorOptions,
  unasked: readonly string[],
): { report: TakeoverReport; options: OperatorOptions } {
  const installed = report.installedCrds?.map(({ name }) => name) ?? [];
  const plugins = options.plugins.filter(
    ({ name, resource }) => !unasked.includes(name) || installed.includes(qualifiedPluralOf(resource)),
  );
  const isKept = (name: string): boolean => plugins.some((plugin) => plugin.name === name);
  const kept = <Value>(map: Readonly<Record<string, Value>> = {}): Record<string, Value> =>
    Object.fromEntries(Object.entries(map).filter(([name]) => isKept(name)));
  return {
    report: { ...report, installations: report.installations.filter(({ plugin }) => isKept(plugin)) },
    options: { ...options, plugins, settings: kept(options.settings), perPlugin: kept(options.perPlugin) },
  };
}
