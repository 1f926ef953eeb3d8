import type { Announcement, Plugin } from '@coxswain/sdk';
import type { Write } from '../plan/writes.ts';

const CHILDREN_NAMED = 3;
const VERBS: Partial<Record<Write['action'], string>> = { create: 'Create', delete: 'Delete' };

/** For a plugin that `reportsWrites`: one Event for each kind of child that was created, or deleted. */
export function writeEventsOf({ events, resource }: Plugin, changes: readonly Write[]): Announcement[] {
  if (!events?.reportsWrites) return [];
  const reported = changes.filter(({ action, kind }) => VERBS[action] && kind !== resource);
  const batches = Map.groupBy(reported, ({ action, kind }) => `${VERBS[action]}d ${kind.kind}`);
  return Array.from(batches, ([deed, writes]) => {
    const names = writes.map(({ name }) => name).sort();
    const more = names.length > CHILDREN_NAMED ? ` and ${names.length - CHILDREN_NAMED} more` : '';
    const message = `${deed} ${names.slice(0, CHILDREN_NAMED).join(', ')}${more}`;
    const reason = `Successful${deed.replace('d ', '')}`;
    return { type: 'event', severity: 'Normal', reason, message, isRoutine: true };
  });
}
