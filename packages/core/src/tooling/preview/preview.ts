import { hash } from 'node:crypto';
import { isJsonObject, timestamp } from '@coxswain/sdk';
import type { AnyPlugin, Finding, KubeObject, Manifest, Observed, Plugin, Workload } from '@coxswain/sdk';
import { callsOf, hasCalls } from '../../plugin/calls.ts';
import { firstFindings } from '../../plugin/first-findings.ts';
import { withField } from '../../server/refusals.ts';
import { resourceWarnings } from '../../webhook/resource-warnings.ts';
import { withGeneratedName } from '../manifests/apply/metadata.ts';
import { applySchema, type SchemaResult } from '../manifests/index.ts';
import { eachRenderedChild, isOfKind, offlineContext, offlineInput, type OfflineWorld } from '../offline.ts';
import { withSpec } from '../../plugin/workload.ts';
import { admit, failuresOf, findingFrom, isFault } from './admit.ts';
import { checkBuiltIn } from './built-in-rules.ts';
import type { OfflinePlugins } from './offline-plugins.ts';
import { describeQueueing } from './queue-note.ts';

/** A finding about a child is one about the workload as a whole, and names the child's field apart. */
export type PreviewStep =
  { child: Manifest } | { note: string } | { finding: Finding; fieldOfChild?: string };

/** Time stands still, so that the same input gives the same output. */
const NOW = new Date(0);
/** Stops a plugin whose children are of its own kind. */
const MAX_LEVELS = 8;

function identityOf({ apiVersion, kind, metadata }: Manifest | KubeObject): string {
  return [apiVersion, kind, metadata.namespace, metadata.name].join(' ');
}

/** The API server sorts keys, so their order in a file cannot show in a child. */
function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sorted(value[key])]),
  );
}

/** With what the API server adds on a create. The uid is plainly not a real one. */
function asStored(manifest: Manifest): KubeObject {
  const named = { ...manifest, ...withGeneratedName(manifest) };
  const uid = `00000000-0000-0000-0000-${hash('sha256', identityOf(named)).slice(0, 12)}`;
  const added = { uid, resourceVersion: '1', generation: 1, creationTimestamp: timestamp(NOW) };
  return sorted({ ...named, metadata: { ...named.metadata, ...added } }) as KubeObject;
}

function aboutChild(
  { kind, metadata }: Manifest,
  finding: Finding,
  fieldOfChild = finding.field,
): PreviewStep {
  const message = `its ${kind} ${metadata.name ?? ''}: ${withField(finding)}`;
  return { finding: { type: finding.type, field: '', message }, fieldOfChild };
}

/** Says what the operator would ask of outside services, and asks nothing. */
function describeCalls(plugin: Plugin, workload: Workload, observed: Observed): string[] {
  if (!hasCalls(plugin)) return [];
  const now = new Set(callsOf(plugin, workload, observed).map(({ title }) => title));
  const declared = [
    ...Object.keys(plugin.actions ?? {}).map((name) => `action ${name}`),
    ...(plugin.probes ?? []).map(({ name }) => `probe ${name}`),
  ];
  return [
    ...declared.map((title) => `the ${title} ${now.has(title) ? 'would run at once' : 'may run later'}`),
    ...(plugin.finalize ? ['the finalize step would run at its deletion, behind a finalizer'] : []),
  ];
}

/** Stands in for an API server and the operator, to show what workloads would get. */
export class Preview {
  readonly #plugins: OfflinePlugins;
  readonly #objects = new Map<string, KubeObject>();
  /** The same objects, listed once for all the children that are admitted. */
  #listed: KubeObject[] | undefined;
  readonly #stocked = new Set<AnyPlugin>();

  constructor(plugins: OfflinePlugins) {
    this.#plugins = plugins;
  }

  /** Lets look-ups find an object, in place of any earlier or stock one of its name. */
  store(manifest: Manifest): void {
    this.#objects.set(identityOf(manifest), asStored(manifest));
    this.#listed = undefined;
  }

  /** What a create would store, and why it would be refused. */
  async admit(manifest: Manifest): Promise<SchemaResult> {
    const { object, findings } = await this.#admit(manifest);
    const resource = this.#plugins.resourceOf(manifest);
    return { object, findings: resource ? [...findings, ...resourceWarnings(resource, object)] : findings };
  }

  /** Each child of an admitted workload, held back or not, followed by its own. Ends at the first refused one. */
  async *descendantsOf(admitted: Manifest, level = 1): AsyncGenerator<PreviewStep> {
    const resource = this.#plugins.resourceOf(admitted);
    if (!resource) return;
    yield* this.#descend(admitted, level, { ofResources: resourceWarnings(resource, admitted).length > 0 });
  }

  async #admit(manifest: Manifest): Promise<SchemaResult> {
    const resource = this.#plugins.resourceOf(manifest);
    if (!resource) return { object: manifest, findings: firstFindings(checkBuiltIn(manifest)) };
    await this.#stock(this.#plugins.reconcilerOf(manifest));
    return admit(resource, manifest, {
      plugins: this.#plugins.all,
      contextOf: (plugin) => offlineContext(plugin, manifest.metadata.namespace ?? '', this.#worldOf(plugin)),
    });
  }

  /** Children repeat the requests of their parents and siblings, so only the first to show a misfit is named. */
  async *#descend(
    admitted: Manifest,
    level: number,
    warned: { ofResources: boolean },
  ): AsyncGenerator<PreviewStep> {
    const plugin = this.#plugins.reconcilerOf(admitted);
    if (!plugin) return;
    const workload = withSpec(asStored(admitted) as Workload);
    const world = { ...this.#worldOf(plugin), includeWaiting: true, ignoresQueue: true };
    try {
      if (level > MAX_LEVELS) throw new Error(`workloads are nested more than ${MAX_LEVELS} deep`);
      if (plugin.isManagedElsewhere?.(workload)) {
        yield { finding: findingFrom('Warning', 'another controller manages it, so it gets no children') };
        return;
      }
      for (const manifest of eachRenderedChild(plugin, workload, world)) {
        const { object, findings } = await this.#admit(manifest);
        const kind = this.#plugins.childKindsOf(plugin).find((each) => isOfKind(object, each));
        const misfits = kind && !warned.ofResources ? resourceWarnings(kind, object) : [];
        warned.ofResources ||= misfits.length > 0;
        yield* [...findings, ...misfits].map((finding) => aboutChild(manifest, finding));
        if (findings.some(isFault)) return;
        yield { child: object };
        for await (const step of this.#descend(object, level + 1, warned))
          yield 'finding' in step ? aboutChild(manifest, step.finding, step.fieldOfChild) : step;
      }
      const input = offlineInput(plugin, workload, world);
      const { observed } = input;
      for (const effect of plugin.effects?.(workload, observed) ?? [])
        if (effect.type === 'warning') yield { finding: findingFrom('Warning', effect.message) };
      if (level > 1) return;
      const notes = [...describeQueueing(input), ...describeCalls(plugin as Plugin, workload, observed)];
      yield* notes.map((note) => ({ note }));
    } catch (error) {
      yield* failuresOf(error, plugin).map((finding) => ({ finding }));
    }
  }

  #worldOf(plugin: AnyPlugin): OfflineWorld {
    this.#listed ??= [...this.#objects.values()];
    return { ...this.#plugins.worldOf(plugin), now: NOW, objects: this.#listed };
  }

  /** On first use, since compiling a schema takes a moment. */
  async #stock(plugin: AnyPlugin | undefined): Promise<void> {
    if (!plugin || this.#stocked.has(plugin)) return;
    this.#stocked.add(plugin);
    for (const manifest of plugin.stock?.() ?? []) {
      if (this.#objects.has(identityOf(manifest))) continue;
      const resource = this.#plugins.resourceOf(manifest);
      this.store(resource ? (await applySchema(resource, manifest)).object : manifest);
    }
  }
}
