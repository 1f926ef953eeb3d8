import { checkTakeover } from '@coxswain/core/internal';
import type { TakeoverReport } from '@coxswain/core/internal';
import { equalJson, getPath, jobs, pods } from '@coxswain/sdk';
import type { AnyPlugin, KubeObject } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import type { Outcome } from '../report.ts';
import { withStage } from '../stage.ts';
import type { Stage } from '../stage.ts';
import type { Example } from '../upstream.ts';
import { holdLeases } from './leases.ts';
import { childKindsOf, rebuild } from './rebuild.ts';
import type { Rebuilt } from './rebuild.ts';

const FLAVOR = 'example.com/on-demand';

/** Takes each example over: as the check foretold, with no child disturbed, and so that it can then be moved. */
export function checkTakeovers(plugins: AnyPlugin[], examples: Example[]): Promise<Outcome[]> {
  return withStage(plugins, async (stage) => {
    const { cluster } = stage;
    const release = await holdLeases(cluster, plugins);
    const rebuilt = await Promise.all(examples.map((example) => rebuild(stage, example)));
    const before = await everyChild(stage);
    const report = await checkTakeover({ plugins, kubeconfig: cluster.operatorKubeconfig });
    await release();

    const faults = new Map(rebuilt.map((each) => [each, faultsForetold(report, each)]));
    const attempt = (check: (each: Rebuilt) => Promise<void> | void): Promise<unknown> =>
      Promise.all(
        rebuilt.map(async (each) => {
          try {
            await check(each);
          } catch (error) {
            faults.get(each)?.push(error instanceof Error ? error.message : String(error));
          }
        }),
      );
    await attempt(await writesAsForetold(stage, report, rebuilt));
    const after = await everyChild(stage);
    await attempt(({ namespace }) => requireUndisturbed(namespace, before, after));
    await attempt((each) => move(stage, each));

    return rebuilt.map((each) => ({
      check: `${each.name} is taken over`,
      differences: [],
      error: faults.get(each)?.join(' ') || undefined,
    }));
  });
}

async function everyChild(stage: Stage): Promise<KubeObject[]> {
  return (await Promise.all(childKindsOf(stage).map((kind) => stage.cluster.client.list(kind)))).flat();
}

function faultsForetold({ forecasts, droppedFields }: TakeoverReport, { namespace }: Rebuilt): string[] {
  const here = forecasts.filter(({ workload }) => workload.namespace === namespace);
  return [
    ...here.filter(({ isComplete }) => !isComplete).flatMap(({ problems }) => problems),
    ...here
      .flatMap(({ writes }) => writes.filter(({ restartsPods }) => restartsPods))
      .map(({ action, kind, name }) => `The check expects to ${action} ${kind} ${name}.`),
    ...droppedFields
      .filter(({ object }) => object.namespace === namespace)
      .map(({ fields }) => `The check expects to lose ${fields.join(', ')}.`),
  ];
}

/** Waits for the writes to all examples together, since reading the audit log is slow. Gives the check of one. */
async function writesAsForetold(
  { cluster }: Stage,
  { forecasts }: TakeoverReport,
  all: Rebuilt[],
): Promise<(example: Rebuilt) => void> {
  const compare = (examples: Rebuilt[]): void => {
    const writes = cluster
      .writes()
      .filter(({ resource }) => !['events', 'workloadhistories'].includes(resource));
    for (const { namespace } of examples) {
      const made = new Set(
        writes
          .filter((write) => write.namespace === namespace)
          .map(({ resource, name }) => `${resource}/${name}`),
      );
      const foretold = new Set(
        forecasts
          .filter(({ workload }) => workload.namespace === namespace)
          .flatMap((forecast) => forecast.writes.map(({ kind, name }) => `${kind.toLowerCase()}s/${name}`)),
      );
      const differing = [...made.symmetricDifference(foretold)];
      if (differing.length > 0)
        throw new Error(`The check was wrong about writes to ${differing.join(', ')}.`);
    }
  };
  await eventually(() => compare(all)).catch(() => undefined);
  return (example) => compare([example]);
}

function requireUndisturbed(namespace: string, before: KubeObject[], after: KubeObject[]): void {
  for (const child of before.filter(({ metadata }) => metadata.namespace === namespace)) {
    const { kind, metadata } = child;
    const now = after.find((each) => each.metadata.uid === metadata.uid);
    if (!now || now.metadata.deletionTimestamp) throw new Error(`${kind} ${metadata.name} was deleted.`);
    const content = kind === 'Secret' ? 'data' : 'spec';
    if (!equalJson(getPath(child, [content]), getPath(now, [content])))
      throw new Error(`The ${content} of ${kind} ${metadata.name} was changed.`);
  }
}

/** No Job controller runs here, so a Job's template stands for its pods. */
async function move({ cluster }: Stage, { namespace, workload }: Rebuilt): Promise<void> {
  const started = async (): Promise<unknown[]> => [
    ...(await cluster.client.list(jobs, { namespace }))
      .filter(({ spec }) => !spec.suspend)
      .map(({ spec }) => spec.template),
    ...(await cluster.client.list(pods, { namespace })),
  ];
  await cluster.kueue.evict(workload);
  await eventually(async () => {
    if ((await started()).length > 0) throw new Error('It did not stop when it was evicted.');
  });
  await cluster.kueue.admit(workload, { nodeSelector: { [FLAVOR]: 'true' } });
  await eventually(async () => {
    const templates = await started();
    if (templates.length === 0 || !templates.every((each) => getPath(each, ['spec', 'nodeSelector', FLAVOR])))
      throw new Error('It did not start on the flavor that it was readmitted to.');
  });
}
