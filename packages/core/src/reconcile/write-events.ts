import type { Announcement, Plugin } from '@coxswain/sdk';
import type { Write } from '../plan/writes.ts';

const CHILDREN_NAMED = 3;
const VERBS: Partial<Record<Write['action'], string>> = { create: 'Create', delete: 'Delete' };

/** For a plugin that `reportsWrites`: one Event for each kind of child that was created, or deleted. */
export function writeEventsOf({ events, resource }: Plugin, changes: readonly Write[]): Announcement[] {
  if (!events?.reportsWrites) return [];
  const reported = changes.filter(({ action, kind }) => VERBS[action] && kind !== resource);
  const batches = Map.groupBy(reported, ({ action, kind }) => `Successful${VERBS[action]}${kind.kind}`);
  return Array.from(batches, ([reason, writes]) => {
    const { action, kind } = writes[0] as Write;
    const names = writes.map(({ name }) => name).sort();
    const more = names.length > CHILDREN_NAMED ? ` and ${names.length - CHILDREN_NAMED} more` : '';
    const message = `${VERBS[action]}d ${kind.kind} ${names.slice(0, CHILDREN_NAMED).join(', ')}${more}`;
    return { type: 'event', severity: 'Normal', reason, message, isRoutine: true };
  });
}
