import { outlookOf, type OfflinePlugins, type OfflineWorld, type Outlook } from '@coxswain/core/internal';
import { controllerUidOf, getPath, pods } from '@coxswain/sdk';
import type { AnyPlugin, ChildKind, KubeObject, Lookup } from '@coxswain/sdk';
import type { ClusterReader } from '../workloads/cluster-reader.ts';
import { events, queueEntries, queueEntryVersions, type Event, type QueueEntry } from './kinds.ts';

/** An object, what it controls, and what the cluster says about it. */
export interface TreeNode {
  object: KubeObject;
  kind: ChildKind;
  children: TreeNode[];
  /** Newest first. */
  warnings: Event[];
  /** These are present on a workload, at whatever level. */
  plugin?: AnyPlugin;
  outlook?: Outlook;
  /** What its plugin was shown. */
  world?: OfflineWorld;
  /** Also on a child that is queued in its workload's place. */
  queueEntry?: QueueEntry;
}

const replicaSets: ChildKind = { group: 'apps', version: 'v1', kind: 'ReplicaSet', plural: 'replicasets' };

export function* nodesOf(node: TreeNode): Generator<TreeNode> {
  yield node;
  for (const child of node.children) yield* nodesOf(child);
}

export function titleOf({ kind, metadata }: KubeObject): string {
  return `${kind} ${metadata.name}`;
}

export function isPaused({ object, kind: { lifecycle } }: TreeNode): boolean {
  return lifecycle?.type === 'suspend' && getPath(object, lifecycle.field.split('.')) === true;
}

export function lastSeen({ series, lastTimestamp, metadata }: Event): number {
  return Date.parse(series?.lastObservedTime ?? lastTimestamp ?? metadata.creationTimestamp);
}

/** Builds the tree below a workload from owner references, so it needs to know no plugin. */
export class TreeReader {
  readonly #reader: ClusterReader;
  readonly #plugins: OfflinePlugins;
  readonly #byController = new Map<KubeObject[], Map<string | undefined, KubeObject[]>>();
  /** Owner references can be edited into a circle. */
  readonly #visited = new Set<string>();

  constructor(reader: ClusterReader, plugins: OfflinePlugins) {
    this.#reader = reader;
    this.#plugins = plugins;
  }

  async read(kind: ChildKind, workload: KubeObject): Promise<TreeNode> {
    const [root, warnings] = await Promise.all([
      this.#nodeOf(kind, workload),
      this.#reader.list(events, { fieldSelector: 'type=Warning' }),
    ]);
    const newestFirst = warnings.toSorted((left, right) => lastSeen(right) - lastSeen(left));
    const byObject = Map.groupBy(newestFirst, ({ involvedObject }) => involvedObject.uid);
    for (const node of nodesOf(root)) node.warnings = byObject.get(node.object.metadata.uid) ?? [];
    return root;
  }

  async #nodeOf(kind: ChildKind, object: KubeObject): Promise<TreeNode> {
    this.#visited.add(object.metadata.uid);
    const plugin = this.#plugins.reconcilerOf(object);
    const childKinds = plugin ? this.#plugins.childKindsOf(plugin) : kindsBelow(kind);
    const children = await Promise.all(childKinds.map((each) => this.#childrenOf(object, each)));
    const node = { object, kind, children: children.flat(), warnings: [] };
    if (!plugin) return node;
    const [view, queueEntry] = await Promise.all([
      this.#outlookOf(plugin, object),
      this.#queueEntryOf(object),
    ]);
    if (plugin.suspension.queuedThroughChild) {
      for (const child of node.children.filter((each) => each.kind.lifecycle?.type === 'suspend'))
        child.queueEntry ??= await this.#queueEntryOf(child.object);
    }
    return { ...node, plugin, ...view, queueEntry };
  }

  async #childrenOf(owner: KubeObject, kind: ChildKind): Promise<TreeNode[]> {
    const listed = await this.#reader.list(kind);
    const grouped = this.#byController.get(listed) ?? Map.groupBy(listed, controllerUidOf);
    this.#byController.set(listed, grouped);
    const owned = (grouped.get(owner.metadata.uid) ?? []).filter(
      ({ metadata }) => !this.#visited.has(metadata.uid),
    );
    return Promise.all(owned.map((object) => this.#nodeOf(kind, object)));
  }

  async #queueEntryOf({ metadata: { uid } }: KubeObject): Promise<QueueEntry | undefined> {
    for (const kind of queueEntryVersions) {
      const entries = await this.#reader.list(kind);
      const own = entries.filter(({ metadata }) =>
        metadata.ownerReferences?.some((owner) => owner.uid === uid),
      );
      if (entries.length > 0)
        return own
          .sort((left, right) =>
            left.metadata.creationTimestamp.localeCompare(right.metadata.creationTimestamp),
          )
          .at(-1);
    }
    return undefined;
  }

  /** Asks the plugin again until all that it looks up is at hand. */
  async #outlookOf(plugin: AnyPlugin, workload: KubeObject): Promise<Pick<TreeNode, 'outlook' | 'world'>> {
    const lists = await Promise.all(
      this.#plugins.childKindsOf(plugin).map((kind) => this.#reader.list(kind)),
    );
    const isQueueInstalled =
      !plugin.suspension.queuedAsPodSets || (await this.#reader.isServed(queueEntries));
    const lookups = new Set<Lookup>();
    for (;;) {
      const found = await Promise.all(
        [...lookups].map(({ kind, labelSelector }) => this.#reader.list(kind, { labelSelector })),
      );
      const byUid = new Map([...lists, ...found].flat().map((object) => [object.metadata.uid, object]));
      const world = { ...this.#plugins.worldOf(plugin), objects: [...byUid.values()] };
      const outlook = outlookOf(plugin, workload, {
        ...world,
        isQueueInstalled,
        onLookup: (lookup) => void lookups.add(lookup),
      });
      if (lookups.size > found.length) continue;
      // Its Kueue Workload alone says whether its pods should run.
      if (
        outlook.queue &&
        outlook.state === 'active' &&
        isQueueInstalled &&
        this.#reader.isForbidden(queueEntries)
      )
        return { world, outlook: { state: 'active', pending: [] } };
      // What may not be seen is not known to be missing.
      const isPartial = [...lookups].some(({ kind }) => this.#reader.isForbidden(kind));
      const doubts = isPartial && { problem: undefined, unrecorded: undefined };
      return { world, outlook: { ...outlook, ...doubts, pending: this.#visible(outlook) } };
    }
  }

  #visible({ pending }: Outlook): Outlook['pending'] {
    return pending.filter(({ kind }) => !this.#reader.isForbidden(kind));
  }
}

/** What the controllers of Kubernetes, and those of other operators, make for a child. */
function kindsBelow({ group, kind }: ChildKind): ChildKind[] {
  if (group === '') return [];
  return group === 'apps' && kind === 'Deployment' ? [replicaSets] : [pods];
}
