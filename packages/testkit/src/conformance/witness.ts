import type { Change } from '@coxswain/kube';
import { pods, type KubeObject, type Pod, type Workload } from '@coxswain/sdk';
import { carriesExactly, describeMarks, serialOf, type Admission } from './admissions.ts';
import { outcomeOf } from './outcome.ts';
import { QuotaWitness } from './quota/quota-witness.ts';
import { isQueued, waitsForKueue, type Subject } from './subject.ts';

/** Hears of every change in one namespace, so that what was wrong only for a moment is caught too. */
export class Witness {
  /** Every admission that the queue has tried to make. */
  readonly admissions: Admission[] = [];
  /** Every object that was ever made for an owner, as it was first seen. */
  readonly created: KubeObject[] = [];
  /** Judges the pods of a workload that waits for Kueue, in place of `admissions`. */
  readonly quota: QuotaWitness | undefined;
  changes = 0;
  readonly #subject: Subject;
  readonly #deadlines: { serial: number; version: bigint }[] = [];
  #outcome: string | undefined;
  #changeOfOutcome: string | undefined;

  constructor(subject: Subject) {
    this.#subject = subject;
    this.quota = waitsForKueue(subject) ? new QuotaWitness(subject) : undefined;
  }

  get pods(): Pod[] {
    return this.created.filter((object): object is Pod => object.kind === pods.kind);
  }

  note(change: Change<KubeObject>): void {
    const { type, object } = change;
    this.changes++;
    this.quota?.note(change);
    if (type === 'added' && object.metadata.ownerReferences?.length) this.created.push(object);
    const { plugin, neverFinishes } = this.#subject;
    if (type === 'deleted' || object.kind !== plugin.resource.kind) return;
    const outcome = outcomeOf(plugin, object as Workload);
    if (outcome && neverFinishes)
      this.#changeOfOutcome ??= `it has the outcome ${outcome}, although the option neverFinishes is set`;
    this.#outcome ??= outcome;
    if (outcome !== this.#outcome) {
      this.#changeOfOutcome ??= `the outcome changed from ${this.#outcome} to ${outcome ?? 'none'}`;
    }
  }

  /** No pod made after this write may have an earlier admission. One etcd numbers all kinds, so versions compare. */
  enforceFrom({ metadata }: KubeObject, { serial }: Admission): void {
    this.#deadlines.push({ serial, version: BigInt(metadata.resourceVersion) });
  }

  /** The first thing seen that no promise allows. */
  get violation(): string | undefined {
    if (this.quota) return this.quota.violation ?? this.#changeOfOutcome;
    let newest = 0;
    for (const pod of isQueued(this.#subject) ? this.pods : []) {
      const { name, resourceVersion } = pod.metadata;
      const admission = this.admissions.find((candidate) => carriesExactly(pod, candidate));
      if (!admission)
        return `pod ${name} was made with a placement that no admission gave: ${describeMarks(pod)}`;
      const passed = this.#deadlines.filter(({ version }) => version < BigInt(resourceVersion));
      newest = Math.max(newest, ...passed.map(({ serial }) => serial), serialOf(pod));
      if (admission.serial < newest) {
        return `pod ${name} was made from the template of admission ${admission.serial} after admission ${newest}`;
      }
    }
    return this.#changeOfOutcome;
  }
}
