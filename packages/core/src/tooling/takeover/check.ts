import { Informers, KubeClient, loadConnection } from '@coxswain/kube';
import { qualifiedPluralOf, type ApiKind, type KubeObject } from '@coxswain/sdk';
import type { ActivePlugin } from '../../plugin/active-plugin.ts';
import { Lookups } from '../../controller/lookups.ts';
import { messageOf } from '../../base/errors.ts';
import { distinctResources, resourcesOf } from '../../plugin/crd.ts';
import type { StoredHistory } from '../../recovery/resource.ts';
import { OfflinePlugins } from '../preview/offline-plugins.ts';
import { checkCrd } from './check-crd.ts';
import type { OperatorOptions } from '../../manager/options.ts';
import { configOf, type OperatorConfig } from '../../manager/config.ts';
import { isSameKind } from '../../plugin/owned-children.ts';
import { createLogger } from '../../base/logger.ts';
import { findInstallations } from './installations.ts';
import { ObjectStore } from '../object-store.ts';
import { DryRun } from './dry-run.ts';
import { forecastRecoveries, listOpenHistories, podListerOf } from './recoveries.ts';
import type { TakeoverReport } from './report.ts';
import { listStored, underOurCrd } from './stored-objects.ts';

/** Several times what the largest workload needs, since each reconcile makes thousands of writes. */
const MAX_ROUNDS = 50;
/** The copy's clock skips a hold that is no longer than this. A longer one may be a deadline. */
const LONGEST_HOLD_MS = 10_000;
const FIRST_CONTACT_MS = 10_000;

interface Stored {
  kind: ApiKind;
  object: KubeObject;
}

interface Reading {
  config: OperatorConfig;
  client: KubeClient;
  lookups: Lookups;
  offline: OfflinePlugins;
}

/** What an operator with these options would find in the cluster, and what it would do. It writes nothing. */
export async function checkTakeover(options: OperatorOptions): Promise<TakeoverReport> {
  const config = configOf(options);
  const logger = createLogger(options.log);
  const client = new KubeClient(await loadConnection(options), {
    onWarning: (warning) => logger.warn('The API server sent a warning', { warning }),
    beforeWrite() {
      throw new Error('a check must not write');
    },
  });
  const informers = new Informers(client, { namespaces: config.namespaces });
  try {
    await client.request({ path: '/api', timeoutMs: FIRST_CONTACT_MS });
    const [lookups, offline] = [new Lookups(client, informers), new OfflinePlugins(options)];
    return await check({ config, client, lookups, offline }, options);
  } finally {
    informers.stop();
    client.close();
  }
}

async function check(
  reading: Reading,
  { upstreamNamespaces = [] }: OperatorOptions,
): Promise<TakeoverReport> {
  const { config, client } = reading;
  const plugins = config.plugins.map(({ active }) => active.plugin);
  // The operator trusts its own namespaces too, but the check cannot know where it will be installed.
  const installations = await findInstallations(client, plugins, upstreamNamespaces);
  const histories = await listOpenHistories(client, config.namespaces);
  const report: Required<TakeoverReport> = {
    installations,
    installedCrds: [],
    obstacles: [],
    crdLosses: [],
    cautions: [],
    droppedFields: [],
    forecasts: [],
    recoveries: [],
    areHistoriesForbidden: histories === undefined,
  };

  const stored: Stored[] = [];
  for (const kind of distinctResources(plugins.flatMap(resourcesOf))) {
    const version = await checkCrd(client, kind, report);
    if (!version) continue;
    const reconciled = plugins.find(({ resource }) => isSameKind(resource, kind))?.resource;
    for (const found of await listStored(client, version, config.namespaces, { withManagedFields: true })) {
      const { namespace, name } = found.metadata;
      try {
        const { object, fields } = await underOurCrd(kind, version, found);
        if (fields.length > 0)
          report.droppedFields.push({ object: { kind: kind.kind, namespace, name }, fields });
        if (reconciled) stored.push({ kind: reconciled, object });
      } catch (error) {
        report.obstacles.push(messageOf(error));
      }
    }
  }
  // One namespace at a time, so that a large cluster need not fit in memory.
  for (const [namespace, workloads] of Map.groupBy(stored, ({ object }) => object.metadata.namespace)) {
    const { forecasts, recoveries } = await dryRun(reading, namespace, workloads, histories ?? new Map());
    for (const forecast of forecasts) report.forecasts.push(forecast);
    for (const recovery of recoveries) report.recoveries.push(recovery);
  }
  return report;
}

async function dryRun(
  reading: Reading,
  namespace: string,
  workloads: readonly Stored[],
  histories: ReadonlyMap<string, StoredHistory>,
): Promise<Required<Pick<TakeoverReport, 'forecasts' | 'recoveries'>>> {
  const { config, client, lookups, offline } = reading;
  const controlled = config.plugins.filter(({ hasController }) => hasController).map(({ active }) => active);
  const workloadsOf = ({ plugin }: ActivePlugin): Stored[] =>
    workloads.filter(({ kind }) => kind === plugin.resource);
  const busy = controlled.filter((active) => workloadsOf(active).length > 0);

  const store = new ObjectStore();
  for (const kind of distinct(busy.flatMap(({ owns }) => owns))) {
    if (config.plugins.some(({ active }) => isSameKind(active.plugin.resource, kind))) continue;
    for (const object of await listStored(client, kind, [namespace])) store.put(kind, object);
  }
  for (const { kind, object } of workloads) store.put(kind, object);

  // Before the dry run, which changes the copy.
  const recoveries = await forecastRecoveries({
    workloads: busy.flatMap((active) => workloadsOf(active).map(({ object }) => ({ active, object }))),
    histories,
    settings: config.recovery,
    isMember: (kind) => controlled.some(({ plugin }) => isSameKind(plugin.resource, kind)),
    worldOf: ({ active, object }) => ({
      ...offline.worldOf(active.plugin),
      objects: active.owns.flatMap((kind) => store.controlledBy(object, kind)),
    }),
    listPods: podListerOf(client, namespace),
  });

  const operator = { namespace: config.namespace, serviceName: config.webhook.serviceName };
  const clock = { now: Date.now() };
  const world = { store, operator, now: () => new Date(clock.now) };
  const session = lookups.open({ namespace });
  const runs = busy.flatMap((active) =>
    workloadsOf(active).map(({ object }) => new DryRun(active, object, world, session)),
  );
  await untilSettled(runs, clock);
  return { forecasts: runs.map(({ forecast }) => forecast), recoveries };
}

/** One workload may be another's child, so each is reconciled again for as long as any writes. */
async function untilSettled(runs: readonly DryRun[], clock: { now: number }): Promise<void> {
  let unsettled: DryRun[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    unsettled = [];
    let skipMs = 0;
    for (const run of runs) {
      const { hasWritten, heldForMs = Infinity } = await run.reconcile();
      if (heldForMs <= LONGEST_HOLD_MS) skipMs = Math.max(skipMs, heldForMs);
      if (hasWritten) unsettled.push(run);
    }
    if (unsettled.length === 0 && skipMs === 0) return;
    clock.now += skipMs;
  }
  for (const { forecast } of unsettled) {
    forecast.isComplete = false;
    forecast.problems.push(`It is still being written to after ${MAX_ROUNDS} reconciles.`);
  }
}

function distinct<Kind extends ApiKind>(kinds: readonly Kind[]): Kind[] {
  return [...new Map(kinds.map((kind) => [qualifiedPluralOf(kind), kind])).values()];
}
