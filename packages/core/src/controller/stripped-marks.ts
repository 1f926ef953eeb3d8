import { getPath, type Effect, type KubeObject, type StringMap } from '@coxswain/sdk';
import { GuardedPatch, type PatchOperation } from '../plan/guarded-patch.ts';
import { CHILD_LABEL, hasChildLabel, RECORD_ANNOTATION } from '../plan/record.ts';

const LABEL_PATH = ['metadata', 'labels', CHILD_LABEL];
const RECORD_PATH = ['metadata', 'annotations', RECORD_ANNOTATION];
const POINTERS = [LABEL_PATH, RECORD_PATH].map(
  (path) => `/${path.map((step) => step.replace('/', '~1')).join('/')}`,
);

/** The values of our label and our record. */
interface Marks {
  label?: string | undefined;
  record?: string | undefined;
}

/** The marks that a manifest, a merge patch or a JSON patch sets. */
function marksIn(body: unknown): Marks {
  const [label, record] = Array.isArray(body)
    ? POINTERS.map((pointer) =>
        getPath(
          (body as PatchOperation[]).findLast(({ path }) => path === pointer),
          ['value'],
        ),
      )
    : [LABEL_PATH, RECORD_PATH].map((path) => getPath(body, path));
  return { label, record } as Marks;
}

/**
 * Our label and record, for children from which a policy strips them. Without a record a child would be adopted
 * for ever and never resumed, so the planner is shown the marks that we last wrote. A restart loses them.
 */
export class StrippedMarks {
  /** By the uid of the workload, then of the child. */
  readonly #lost = new Map<string, Map<string, Marks>>();
  /** The stored object behind each that `restore` made. */
  readonly #originals = new WeakMap<KubeObject, KubeObject>();

  /** Compares a write's reply with what it sent. Says whether what the planner is shown has changed. */
  note(uid: string, sent: unknown, reply: KubeObject): boolean {
    const lost = this.#lost.get(uid) ?? new Map<string, Marks>();
    const [earlier, written] = [lost.get(reply.metadata.uid), marksIn(sent)];
    const label = hasChildLabel(reply) ? undefined : (written.label ?? earlier?.label);
    const record =
      getPath(reply, RECORD_PATH) === undefined ? (written.record ?? earlier?.record) : undefined;
    if (label ?? record) lost.set(reply.metadata.uid, { label, record });
    else lost.delete(reply.metadata.uid);
    if (lost.size > 0) this.#lost.set(uid, lost);
    else this.#lost.delete(uid);
    return label !== earlier?.label || record !== earlier?.record;
  }

  restore(uid: string, children: readonly KubeObject[]): readonly KubeObject[] {
    const lost = this.#lost.get(uid);
    if (!lost) return children;
    return children.map((child) => {
      const marks = lost.get(child.metadata.uid);
      if (!marks) return child;
      const over = (map: StringMap | undefined, key: string, value?: string): StringMap | undefined =>
        value === undefined ? map : Object.freeze({ ...map, [key]: value });
      const labels = over(child.metadata.labels, CHILD_LABEL, marks.label);
      const annotations = over(child.metadata.annotations, RECORD_ANNOTATION, marks.record);
      const metadata = Object.freeze({ ...child.metadata, labels, annotations });
      const restored = Object.freeze({ ...child, metadata });
      this.#originals.set(restored, child);
      return restored;
    });
  }

  /** What must come before a patch that was worked out from a restored child, for it to apply to the stored one. */
  changesToRestore(child: KubeObject): readonly PatchOperation[] {
    const original = this.#originals.get(child);
    if (!original) return [];
    const patch = new GuardedPatch(original);
    for (const path of [LABEL_PATH, RECORD_PATH]) patch.set(path, getPath(child, path));
    return patch.changes;
  }

  isRecordLost(uid: string, child: KubeObject): boolean {
    return this.#lost.get(uid)?.get(child.metadata.uid)?.record !== undefined;
  }

  /** Forgets the children that have gone, and warns of the rest. */
  warningsFor(uid: string, currentUids: () => ReadonlySet<string>): Effect[] {
    const lost = this.#lost.get(uid);
    if (!lost) return [];
    const current = currentUids();
    for (const childUid of lost.keys()) if (!current.has(childUid)) lost.delete(childUid);
    if (lost.size === 0) this.#lost.delete(uid);
    const losses = [
      lost.values().some(({ label }) => label) &&
        `the label ${CHILD_LABEL}, so they are polled and their changes are noticed late`,
      lost.values().some(({ record }) => record) &&
        `the annotation ${RECORD_ANNOTATION}, so after a restart of the operator a missed suspension moves no pod, and a resume drops the scheduling fields that webhooks added`,
    ];
    return losses.flatMap((loss) => {
      const message = `A policy or webhook strips from its children ${loss}. Let keys under coxswain.dev/ through.`;
      return loss ? { type: 'warning', reason: 'ChildMetadataStripped', message } : [];
    });
  }

  forget(uid: string): void {
    this.#lost.delete(uid);
  }
}
