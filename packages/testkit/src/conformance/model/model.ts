import type { Pod } from '@coxswain/sdk';
import { isLive } from '../../nodes/pod-match.ts';
import { serialOf } from '../admissions.ts';
import { assertNone } from '../assert-none.ts';
import { countPathOf } from '../declared.ts';
import { lostMarks, mark, type Mark } from '../other-writer.ts';
import { outcomeOf } from '../outcome.ts';
import type { Member } from '../scene.ts';
import type { State, Trial } from '../trial.ts';
import type { Step } from './steps.ts';

/** The Job controller waits 10 seconds to replace a failed pod, and twice as long each further time. */
const MAX_POD_FAILURES = 2;

function picked<Item>(items: readonly Item[], pick: number): Item | undefined {
  return items[pick % items.length];
}

/** No operator can prevent that before it has heard of the new admission. A Job's back-off gives it the time. */
function isReplacedAtOnceFromOldTemplate({ scene, witness }: Trial, pod: Pod): boolean {
  const maker = scene.makerOf(pod);
  const isScaled = scene.members.some(
    ({ kind, object }) => countPathOf(kind) && object.metadata.uid === maker,
  );
  return isScaled && serialOf(pod) < witness.admissions.length;
}

/** Takes steps on a running workload, and knows from them alone which state it must reach. */
export class Model {
  readonly #trial: Trial;
  readonly #marks: Mark[] = [];
  #isSuspended = false;
  #podFailures = 0;

  constructor(trial: Trial) {
    this.#trial = trial;
  }

  /** A failed pod may end the workload. The witness then holds it to that outcome. */
  get state(): State {
    const { plugin, workload } = this.#trial.scene.top;
    if (this.#podFailures > 0 && outcomeOf(plugin, workload)) return 'finished';
    return this.#isSuspended ? 'stopped' : 'running';
  }

  async take(step: Step): Promise<void> {
    const trial = this.#trial;
    const { queue, proxy } = trial;
    switch (step.type) {
      case 'suspend':
        this.#isSuspended = true;
        return queue.setSuspended(true);
      case 'evict':
        this.#isSuspended = true;
        return queue.evict();
      case 'edit':
        if (!this.#isSuspended) await this.take({ type: 'suspend' });
        return queue.edit(step.pool);
      case 'resume':
        this.#isSuspended = false;
        return queue.serial === 0 ? queue.admit('reserved') : queue.setSuspended(false);
      case 'readmit':
        await this.take({ type: 'evict' });
        this.#isSuspended = false;
        return queue.admit(step.pool);
      case 'fail a pod':
        return this.#failPod(step.pick);
      case 'delete a child':
        return this.#deleteChild(picked(trial.scene.children, step.pick));
      case "another writer's edit":
        return this.#mark(picked(trial.scene.members, step.pick));
      case 'restart the operator':
        trial.note('crash the operator');
        return trial.operator.crash();
      case 'expire its watches':
        trial.note(step.type);
        return void proxy.expireWatches();
      case 'refuse a write':
        trial.note(`answer its next write with ${step.code}`);
        return void proxy.inject({ isWrite: true }, { type: 'refuse', code: step.code }, { times: 1 });
      case 'settle':
        return this.settle();
    }
  }

  async settle(): Promise<void> {
    const trial = this.#trial;
    trial.note('wait until it settles');
    // A suspend and a resume end where they began, so all can look well while the operator still acts on the first.
    for (let writes = -1; writes !== trial.proxy.writes.length;) {
      writes = trial.proxy.writes.length;
      await trial.until(() => trial.unseenChanges());
      await trial.until(() => trial.complaintsAgainst(this.state));
    }
    trial.queue.isAtRest = true;
    assertNone(lostMarks(trial, this.#marks));
  }

  async #failPod(pick: number): Promise<void> {
    const trial = this.#trial;
    const pod = picked(trial.scene.pods.filter(isLive), pick);
    if (!pod || this.#podFailures === MAX_POD_FAILURES || isReplacedAtOnceFromOldTemplate(trial, pod)) return;
    trial.note(`fail pod ${pod.metadata.name}`);
    this.#podFailures++;
    trial.queue.isAtRest = false;
    const release = trial.rig.cluster.nodes.keepFailing(pod);
    const isStillLive = (): boolean =>
      trial.scene.pods.some((other) => other.metadata.uid === pod.metadata.uid && isLive(other));
    await trial
      .until(() => (isStillLive() ? [`pod ${pod.metadata.name} does not fail`] : []))
      .finally(release);
  }

  async #deleteChild(child: Member | undefined): Promise<void> {
    if (!child) return;
    const { queue } = this.#trial;
    const isQueued = child.object.metadata.uid === queue.queued?.object.metadata.uid;
    await this.#trial.delete(child);
    if (!isQueued) return;
    // Its successor starts at the back of the queue.
    this.#isSuspended = true;
    queue.serial = 0;
  }

  async #mark(member: Member | undefined): Promise<void> {
    if (!member) return;
    const { kind, object } = member;
    try {
      this.#marks.push(await mark(this.#trial, member, 'metadata'));
    } catch (error) {
      // An earlier step may have doomed it.
      const stored = await this.#trial.rig.cluster.client.get(kind, object.metadata);
      if (stored?.metadata.uid === object.metadata.uid) throw error;
    }
  }
}
