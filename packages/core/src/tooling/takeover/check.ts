import { Informers, KubeClient, loadConnection } from '@coxswain/kube';
import { isResource, qualifiedPluralOf, type ApiKind, type KubeObject } from '@coxswain/sdk';
import type { ActivePlugin } from '../../plugin/active-plugin.ts';
import { Lookups } from '../../controller/lookups.ts';
import { resolveSchema } from '../manifests/resolve.ts';
import type { OperatorOptions } from '../../manager/options.ts';
import { planOf, type Plan } from '../../manager/config.ts';
import { isSameKind } from '../../plugin/owned-children.ts';
import { queueEntries } from '../../queue/through-child.ts';
import { createLogger } from '../../base/logger.ts';
import { findInstallations } from './installations.ts';
import { NamespaceCopy } from '../object-store.ts';
import { Rehearsal } from './dry-run.ts';
import type { Forecast, TakeoverReport } from './report.ts';
import { listStored, obstacleTo, serveUnder } from './stored-objects.ts';

/** A plan has at most 500 writes, and the largest workload needs two for each of 50,000 children. */
const MAX_ROUNDS = 250;
const FIRST_CONTACT_MS = 10_000;

interface Stored {
  kind: ApiKind;
  object: KubeObject;
}

interface Reading {
  plan: Plan;
  client: KubeClient;
  lookups: Lookups;
}

/** What an operator with these options would find in the cluster, and what it would do. It writes nothing. */
export async function checkTakeover(options: OperatorOptions): Promise<TakeoverReport> {
  const plan = planOf(options);
  const logger = createLogger(options.log);
  const client = new KubeClient(await loadConnection(options), {
    onWarning: (warning) => logger.warn('The API server sent a warning', { warning }),
    beforeWrite() {
      throw new Error('a check must not write');
    },
  });
  const informers = new Informers(client, { namespaces: plan.namespaces });
  try {
    await client.request({ path: '/api', timeoutMs: FIRST_CONTACT_MS });
    return await check({ plan, client, lookups: new Lookups(client, informers) }, options);
  } finally {
    informers.stop();
    client.close();
  }
}

async function check(
  reading: Reading,
  { upstreamNamespaces = [] }: OperatorOptions,
): Promise<TakeoverReport> {
  const { plan, client } = reading;
  const plugins = plan.plugins.map(({ active }) => active.plugin);
  // The operator trusts its own namespaces too, but the check cannot know where it will be installed.
  const installations = await findInstallations(client, plugins, upstreamNamespaces);
  const report: TakeoverReport = { installations, obstacles: [], droppedFields: [], forecasts: [] };

  const stored: Stored[] = [];
  const kinds = plugins.flatMap(({ resource, companions = [] }) => [
    resource,
    ...companions.map(({ kind }) => kind),
  ]);
  for (const kind of distinct(kinds.filter(isResource))) {
    const obstacle = await obstacleTo(client, kind);
    if (obstacle) report.obstacles.push(obstacle);
    const schema = await resolveSchema(kind);
    for (const object of await listStored(client, kind, plan.namespaces)) {
      const { namespace, name } = object.metadata;
      const fields = serveUnder(schema, object);
      if (fields.length > 0)
        report.droppedFields.push({ object: { kind: kind.kind, namespace, name }, fields });
      if (plugins.some(({ resource }) => resource === kind)) stored.push({ kind, object });
    }
  }
  // One namespace at a time, so that a large cluster need not fit in memory.
  for (const [namespace, workloads] of Map.groupBy(stored, ({ object }) => object.metadata.namespace)) {
    for (const forecast of await rehearse(reading, namespace, workloads)) report.forecasts.push(forecast);
  }
  return report;
}

async function rehearse(
  reading: Reading,
  namespace: string,
  workloads: readonly Stored[],
): Promise<Forecast[]> {
  const { plan, client, lookups } = reading;
  const controlled = plan.plugins.filter(({ hasController }) => hasController).map(({ active }) => active);
  const workloadsOf = ({ plugin }: ActivePlugin): Stored[] =>
    workloads.filter(({ kind }) => kind === plugin.resource);
  const busy = controlled.filter((active) => workloadsOf(active).length > 0);

  const copy = new NamespaceCopy();
  for (const kind of distinct(busy.flatMap(({ owns }) => owns))) {
    if (plan.plugins.some(({ active }) => isSameKind(active.plugin.resource, kind))) continue;
    for (const object of await listStored(client, kind, [namespace])) copy.put(kind, object);
  }
  for (const { kind, object } of workloads) copy.put(kind, object);

  const operator = { namespace: plan.namespace, serviceName: plan.webhook.serviceName };
  const rehearsals = busy.flatMap((active) => {
    const session = lookups.open({ declared: [...active.reads, queueEntries], namespace });
    const stage = { copy, session, operator, now: new Date() };
    return workloadsOf(active).map(({ object }) => new Rehearsal(active, object, stage));
  });
  await untilSettled(rehearsals);
  return rehearsals.map(({ forecast }) => forecast);
}

/** One workload may be another's child, so each gets a further pass for as long as any writes. */
async function untilSettled(rehearsals: readonly Rehearsal[]): Promise<void> {
  let unsettled: Rehearsal[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    unsettled = [];
    for (const rehearsal of rehearsals) if (await rehearsal.pass()) unsettled.push(rehearsal);
    if (unsettled.length === 0) return;
  }
  for (const { forecast } of unsettled) {
    forecast.isComplete = false;
    forecast.problems.push(`It is still being written to after ${MAX_ROUNDS} passes.`);
  }
}

function distinct<Kind extends ApiKind>(kinds: readonly Kind[]): Kind[] {
  return [...new Map(kinds.map((kind) => [qualifiedPluralOf(kind), kind])).values()];
}
