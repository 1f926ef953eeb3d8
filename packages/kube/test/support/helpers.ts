import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ApiKind, KubeObject } from '@coxswain/sdk';
import type { Clock } from '../../src/time.ts';

export interface Widget extends KubeObject {
  spec?: any;
}

export const widgets: ApiKind<Widget> = {
  group: 'test.dev',
  version: 'v1',
  kind: 'Widget',
  plural: 'widgets',
};

export function widget(name: string, version: number | string, metadata = {}, spec = {}): Widget {
  const identity = { name, namespace: 'a', uid: `uid-${name}`, creationTimestamp: '2026-01-01T00:00:00Z' };
  return {
    apiVersion: 'test.dev/v1',
    kind: 'Widget',
    metadata: { ...identity, resourceVersion: String(version), ...metadata },
    spec,
  };
}

const cleanups: (() => unknown)[] = [];

export function afterTest(cleanup: () => unknown) {
  cleanups.push(cleanup);
}

/** For `afterEach`. */
export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

export function failureOf(work: Promise<unknown>): Promise<any> {
  return work.then(
    () => Promise.reject(new Error('expected a rejection')),
    (error) => error,
  );
}

/** Lets everything run that waits for neither a timer nor a socket. */
export async function settle() {
  for (let turn = 0; turn < 5; turn++) await nextTurn();
}

export class VirtualClock implements Clock {
  readonly timers = new Set<{ dueAt: number; callback: () => void }>();
  time = 0;

  now() {
    return this.time;
  }

  after(ms: number, callback: () => void) {
    const timer = { dueAt: this.time + ms, callback };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  get delays() {
    return [...this.timers].map(({ dueAt }) => dueAt - this.time).sort((left, right) => left - right);
  }

  /** Fires the timers that fall due, in order, letting the work of each settle. */
  async advance(ms: number) {
    const end = this.time + ms;
    for (;;) {
      await settle();
      const [timer] = [...this.timers].sort((left, right) => left.dueAt - right.dueAt);
      if (!timer || timer.dueAt > end) break;
      this.timers.delete(timer);
      this.time = Math.max(this.time, timer.dueAt);
      timer.callback();
    }
    this.time = end;
  }
}
