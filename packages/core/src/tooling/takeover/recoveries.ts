// What recovery would do after a takeover. The dry run keeps no history and sees no Job's pods, so it cannot tell.
import { ApiError, type KubeClient } from '@coxswain/kube';
import { controllerUidOf, isResource, pods } from '@coxswain/sdk';
import type { ChildKind, KubeObject, Plugin, Pod, Workload } from '@coxswain/sdk';
import { messageOf } from '../../base/errors.ts';
import { isTerminating } from '../../plan/child-state.ts';
import type { ActivePlugin } from '../../plugin/active-plugin.ts';
import { isSameKind } from '../../plugin/owned-children.ts';
import { isFinished } from '../../plugin/status.ts';
import { isSuspended, withSpec } from '../../plugin/workload.ts';
import { describeCause } from '../../recovery/cause.ts';
import { FIELDS, policyOf, type Policy, type RecoverySettings } from '../../recovery/policy.ts';
import { HISTORY_LABELS, workloadHistories, type StoredHistory } from '../../recovery/resource.ts';
import { nextStep } from '../../recovery/step.ts';
import { offlineScene } from '../attempts/offline-scene.ts';
import type { OfflineWorld } from '../offline.ts';
import type { RecoveryForecast } from './report.ts';
import { listStored } from './stored-objects.ts';

export interface Found {
  active: ActivePlugin;
  object: KubeObject;
}

/** By the uid of their controllers. */
type PodIndex = ReadonlyMap<string | undefined, readonly Pod[]>;

/** One namespace as it was read. */
export interface Namespace {
  workloads: readonly Found[];
  /** By the uid of their workloads. */
  histories: ReadonlyMap<string, StoredHistory>;
  settings: RecoverySettings;
  isMember(kind: ChildKind): boolean;
  worldOf(found: Found): OfflineWorld;
  /** Called only if some workload could be restarted. */
  listPods(): Promise<PodIndex>;
}

interface Family {
  root: Found;
  /** Those that are meant to run, the root included. */
  running: Found[];
}

/** Owner references are anyone's to write, and may form a ring. */
const MAX_DEPTH = 8;

/** Those that can still change. `undefined` if they may not be listed. */
export async function listOpenHistories(
  client: KubeClient,
  namespaces: readonly (string | undefined)[] = [undefined],
): Promise<Map<string, StoredHistory> | undefined> {
  const labelSelector = `!${HISTORY_LABELS.ended}`;
  try {
    const lists = namespaces.map((namespace) => client.list(workloadHistories, { namespace, labelSelector }));
    return new Map((await Promise.all(lists)).flat().map((each) => [each.spec.workload.uid, each]));
  } catch (error) {
    if (!(error instanceof ApiError) || (error.code !== 403 && error.code !== 404)) throw error;
    return error.code === 404 ? new Map() : undefined;
  }
}

export function podListerOf(client: KubeClient, namespace: string): Namespace['listPods'] {
  let listed: Promise<PodIndex> | undefined;
  const list = async (): Promise<PodIndex> =>
    Map.groupBy((await listStored(client, pods, [namespace])) as Pod[], controllerUidOf);
  return () => (listed ??= list());
}

const memberOf = ({ active, object }: Found): { plugin: Plugin; workload: Workload } => ({
  plugin: active.plugin,
  workload: withSpec(object as Workload),
});

function isOpen(found: Found): boolean {
  const { plugin, workload } = memberOf(found);
  try {
    return (
      !isTerminating(workload) && !isFinished(plugin, workload) && !plugin.isManagedElsewhere?.(workload)
    );
  } catch {
    // The dry run reports a plugin that throws.
    return false;
  }
}

function familiesOf(workloads: readonly Found[]): Family[] {
  const byUid = new Map(workloads.map((found) => [found.object.metadata.uid, found]));
  const rootOf = (found: Found, depth = 0): Found => {
    const owner = byUid.get(controllerUidOf(found.object) ?? '');
    const isAbove = owner?.active.owns.some((kind) => isSameKind(kind, found.active.plugin.resource));
    return owner && isAbove && depth < MAX_DEPTH ? rootOf(owner, depth + 1) : found;
  };
  const isMeantToRun = (found: Found): boolean => !isSuspended(found.active.plugin, memberOf(found).workload);
  return [...Map.groupBy(workloads.filter(isOpen), (found) => rootOf(found))]
    .filter(([root]) => isOpen(root))
    .map(([root, members]) => ({ root, running: isMeantToRun(root) ? members.filter(isMeantToRun) : [] }));
}

function policyFor(member: Found, root: Found, { settings }: Namespace): Policy {
  return policyOf([member.object, root.object], settings).policy;
}

/** The operator's first step for one member, if that ends the attempt. */
async function firstActOn(member: Found, root: Found, namespace: Namespace): Promise<string | undefined> {
  const { plugin, workload } = memberOf(member);
  const [world, index] = [namespace.worldOf(member), await namespace.listPods()];
  const scene = offlineScene(plugin, workload, {
    ...world,
    // This leaves out a Deployment's pods, whose failures its own controller takes.
    pods: world.objects?.flatMap(({ metadata }) => index.get(metadata.uid) ?? []) ?? [],
    isMember: (kind) => namespace.isMember(kind),
    // Only the nodes of pods that have fallen silent are asked about.
    isNodeLost: () => true,
  });
  const policy = policyFor(member, root, namespace);
  const isOpaque = scene.kinds.some((kind) => scene.input.parent.queueing.queuesChild || isResource(kind));
  const { failed, stops, change } = nextStep(
    {
      ...scene,
      family: { root: memberOf(root), others: [] },
      settings: namespace.settings,
      policy: isOpaque ? { ...policy, maxRecoveries: undefined } : policy,
      history: namespace.histories.get(root.object.metadata.uid)?.spec,
    },
    workload,
  );
  if (!failed && !stops) return undefined;
  const cause = change?.history.attempts.at(-1)?.cause;
  return `It would be ${failed ? 'failed' : 'started again'} at once. ${cause ? describeCause(cause) : ''}`.trim();
}

async function forecastOf(
  { root, running }: Family,
  found: Namespace,
): Promise<RecoveryForecast | undefined> {
  const { kind, metadata } = root.object;
  const stored = found.histories.get(metadata.uid);
  const asked = [root, ...running].flatMap((member) => Object.keys(policyFor(member, root, found)));
  const asks = [...new Set(asked)].map((name) => FIELDS[name as keyof Policy].annotation);
  const isRecovering = stored?.spec.restartsAt !== undefined;
  if (asks.length === 0 && !isRecovering) return undefined;
  const forecast = {
    workload: { kind, namespace: metadata.namespace, name: metadata.name },
    asks,
    ...(isRecovering && { recoveringIn: stored.metadata.name }),
  };
  // The recovery goes on where its history stands, and stops whatever has been started since.
  if (isRecovering) return { ...forecast, restartsPods: running.length > 0 };
  try {
    for (const member of running) {
      const act = await firstActOn(member, root, found);
      if (act) return { ...forecast, act, restartsPods: true };
    }
    return { ...forecast, restartsPods: false };
  } catch (error) {
    if (error instanceof ApiError && error.code !== 403) throw error;
    return { ...forecast, act: `Whether it has a failed pod is not known: ${messageOf(error)}` };
  }
}

/** For each top-level workload that asks for recovery or a time-out, or is in a recovery. */
export async function forecastRecoveries(namespace: Namespace): Promise<RecoveryForecast[]> {
  const forecasts = familiesOf(namespace.workloads).map((family) => forecastOf(family, namespace));
  return (await Promise.all(forecasts)).filter((forecast) => forecast !== undefined);
}
