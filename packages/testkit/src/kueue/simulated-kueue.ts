import type { Server } from 'node:https';
import { ApiError, type KubeClient } from '@coxswain/kube';
import {
  clone,
  controllerUidOf,
  getPath,
  setPath,
  type KubeObject,
  type PlacedTemplate,
} from '@coxswain/sdk';
import type { Layout } from '../control-plane/layout.ts';
import { withLatest } from '../ensure.ts';
import { eventually } from '../eventually.ts';
import { addAdmission, QUEUE_NAME, restoreTemplate, type Admission, type Placement } from './admission.ts';
import { spelledAsGo } from './go-spelling.ts';
import {
  countJobSetPods,
  ensureKueuePatch,
  INTEGRATIONS,
  isActive,
  jobSetIntegration,
  runtimeOf,
  trainJobIntegration,
  type Integration,
} from './integrations.ts';
import { mergePatch } from './merge-patch.ts';
import { startSuspendingWebhook } from './webhook.ts';

const AS_KUEUE = { fieldManager: 'kueue' };

/** The object that Kueue writes to. */
interface Queued {
  integration: Integration;
  object: KubeObject;
}

/**
 * Sends the requests that Kueue sends, when a test says so; there are no quotas and no Workload objects.
 * A kind that Kueue does not know is admitted and evicted through the JobSet that it controls.
 */
export class SimulatedKueue {
  readonly #client: KubeClient;
  readonly #layout?: Layout;
  /** The pod templates as they were before the first admission, by the uid of their object. */
  readonly #snapshots = new Map<string, Map<string, PlacedTemplate>>();
  readonly #multiKueueQueues = new Set<string>();
  #webhook?: Promise<Server>;

  /** With no `layout`, it works on a cluster that the testkit did not start. */
  constructor(client: KubeClient, layout?: Layout) {
    this.#client = client;
    this.#layout = layout;
  }

  /** From now on each workload of a kind that Kueue knows that is created with a queue name starts suspended. */
  async suspendNewWorkloads(): Promise<void> {
    if (!this.#layout) throw new Error("Kueue's webhook needs a control plane that the testkit started");
    await (this.#webhook ??= startSuspendingWebhook(this.#client, this.#layout, this.#multiKueueQueues));
  }

  /** As `suspendNewWorkloads`, and new workloads of this queue also get MultiKueue's `managedBy`. */
  async dispatchElsewhere(queue: string): Promise<void> {
    this.#multiKueueQueues.add(queue);
    await this.suspendNewWorkloads();
  }

  /** Waits until the workload is suspended and inactive, then places and resumes it. */
  async admit(workload: KubeObject, placement: Placement = {}): Promise<void> {
    const queued = await this.#queuedFor(workload);
    const { integration, object } = queued;
    const admission: Admission = {
      ...placement,
      queue: object.metadata.labels?.[QUEUE_NAME] ?? 'default',
      workloadName: `${integration.kind.toLowerCase()}-${object.metadata.name}-${object.metadata.uid.slice(0, 5)}`,
    };
    if (integration === trainJobIntegration)
      return this.#onceStopped(queued, () => this.#admitTrainJob(queued, admission));

    await this.#untilStopped(queued);
    await this.#patch(queued, (edited) => {
      const podSets = integration.podSets(edited);
      if (!this.#snapshots.has(object.metadata.uid)) {
        this.#snapshots.set(object.metadata.uid, integration.podSets(clone(edited)));
      }
      for (const [name, template] of podSets) addAdmission(template, name, admission);
      setPath(edited, integration.suspendPath, false);
    });
  }

  /** Suspends the workload and takes back its admission. Its pods may still run when this resolves. */
  async evict(workload: KubeObject): Promise<void> {
    const queued = await this.#queuedFor(workload);
    const { integration, object } = queued;
    if (integration === trainJobIntegration) return this.#evictTrainJob(queued);

    await this.#patch(queued, (edited) => {
      setPath(edited, integration.suspendPath, true);
      for (const [name, template] of integration.podSets(edited)) {
        const snapshot = this.#snapshots.get(object.metadata.uid)?.get(name);
        if (snapshot) restoreTemplate(template, snapshot);
      }
    });
  }

  /** How many pods Kueue would reserve quota for. */
  async podCount(workload: KubeObject): Promise<number> {
    const integration = INTEGRATIONS.find(({ kind }) => kind === workload.kind);
    return integration?.countPods?.(workload) ?? countJobSetPods(await this.#jobSetOf(workload));
  }

  async stop(): Promise<void> {
    (await this.#webhook)?.close().closeAllConnections();
  }

  async #admitTrainJob({ integration, object }: Queued, admission: Admission): Promise<void> {
    const replicatedJobs = (await this.#podSetsOfTrainJob(object)).map((name) => {
      const template = {};
      addAdmission(template, name, admission);
      return { name, template: { spec: { template } } };
    });
    await withLatest(this.#client, integration, object.metadata, async (stored) => {
      const edited = spelledAsGo(stored);
      ensureKueuePatch(edited).replicatedJobs = replicatedJobs;
      const placed = await this.#client.replace(integration, edited, AS_KUEUE);
      setPath(placed, integration.suspendPath, false);
      // Kueue compares with what it read before the update, so the patch repeats the placement.
      await this.#sendDifference(integration, stored, placed);
    });
  }

  /** Kueue reads the runtime. Where a test has none, the JobSet has the same names. */
  async #podSetsOfTrainJob(trainJob: KubeObject): Promise<string[]> {
    const source = runtimeOf(trainJob);
    const runtime = source && (await this.#client.get(source.kind, source.ref));
    const jobSet = runtime ? getPath(runtime, ['spec', 'template']) : await this.#jobSetOf(trainJob);
    return [...jobSetIntegration.podSets(jobSet as KubeObject).keys()];
  }

  async #evictTrainJob(queued: Queued): Promise<void> {
    await this.#update(queued, (trainJob) => setPath(trainJob, queued.integration.suspendPath, true));
    await this.#onceStopped(queued, () =>
      this.#patch(queued, (trainJob) => delete ensureKueuePatch(trainJob).replicatedJobs),
    );
  }

  /** A TrainJob's counts lag its JobSet's, which its webhook checks. Kueue also retries a denied write. */
  async #onceStopped(queued: Queued, write: () => Promise<void>): Promise<void> {
    const failed = new AbortController();
    const attempt = async (): Promise<void> => {
      try {
        await this.#untilStopped(queued);
        await write();
      } catch (error) {
        if (!(error instanceof ApiError && error.code === 403)) failed.abort(error);
        throw error;
      }
    };
    await eventually(attempt, { signal: failed.signal });
  }

  async #queuedFor(workload: KubeObject): Promise<Queued> {
    const integration = INTEGRATIONS.find(({ kind }) => kind === workload.kind);
    if (integration) return { integration, object: workload };
    return { integration: jobSetIntegration, object: await this.#jobSetOf(workload) };
  }

  #jobSetOf({ kind, metadata }: KubeObject): Promise<KubeObject> {
    return eventually(async () => {
      const jobSets = await this.#client.list(jobSetIntegration, { namespace: metadata.namespace });
      const controlled = jobSets.find((jobSet) => controllerUidOf(jobSet) === metadata.uid);
      if (!controlled) throw new Error(`${kind} ${metadata.name} controls no JobSet`);
      return controlled;
    });
  }

  async #untilStopped({ integration, object: { metadata } }: Queued): Promise<void> {
    await eventually(async () => {
      const stored = await this.#client.get(integration, metadata);
      if (stored && getPath(stored, integration.suspendPath) && !isActive(integration, stored)) return;
      throw new Error(`${integration.kind} ${metadata.name} is not both suspended and inactive`);
    });
  }

  async #patch({ integration, object }: Queued, edit: (edited: KubeObject) => unknown): Promise<void> {
    await withLatest(this.#client, integration, object.metadata, (stored) => {
      const edited = clone(stored);
      edit(edited);
      return this.#sendDifference(integration, stored, edited);
    });
  }

  #sendDifference(integration: Integration, before: KubeObject, after: KubeObject): Promise<KubeObject> {
    const { namespace, name, resourceVersion } = after.metadata;
    const { spec } = mergePatch(spelledAsGo(before), spelledAsGo(after)) as { spec?: unknown };
    const body = { metadata: { resourceVersion }, spec };
    return this.#client.patch(integration, { namespace, name }, { type: 'merge', body }, AS_KUEUE);
  }

  async #update({ integration, object }: Queued, edit: (edited: KubeObject) => void): Promise<void> {
    await withLatest(this.#client, integration, object.metadata, (stored) => {
      edit(stored);
      return this.#client.replace(integration, spelledAsGo(stored), AS_KUEUE);
    });
  }
}
