import { oneLine, paint } from '../terminal.ts';
import { counted } from '../wording.ts';
import { withDetail, type CauseName } from './cause.ts';
import type { Explanation } from './explain.ts';
import type { Branch } from './fold.ts';
import type { QueueReport } from './queue-report.ts';

/** The summary of `running` has the count, and under the others no pod is meant to run. */
const UNCOUNTED: readonly CauseName[] = [
  'running',
  'deleting',
  'invalid-spec',
  'queue',
  'quota',
  'suspended',
  'managed-elsewhere',
  'unknown',
];

function styleOf(state: string): 'green' | 'red' | 'yellow' {
  if (/^(?:Running|Succeeded|Completed?|([1-9]\d*)\/\1 ready)$/.test(state)) return 'green';
  return /Fail|Err|BackOff|Invalid|lost/.test(state) ? 'red' : 'yellow';
}

function labelOf({ kind, names, state }: Branch): string {
  const [first = '', last] = [names[0], names.at(-1)];
  const title = names.length > 1 ? `${kind} ${first} … ${last ?? ''} (×${names.length})` : `${kind} ${first}`;
  return state ? `${title}  ${paint(process.stdout, styleOf(state), oneLine(state))}` : title;
}

function linesBelow({ children }: Branch): string[] {
  return children.flatMap((child, index) => {
    const [joint, indent] = index === children.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return [joint + labelOf(child), ...linesBelow(child).map((line) => indent + line)];
  });
}

function standingOf({ state, clusterQueue, position }: QueueReport): string | undefined {
  if (position) return `position ${position.inQueue}, and ${position.inClusterQueue} in its ClusterQueue`;
  if (clusterQueue && state === 'admitted') return `admitted to the ClusterQueue ${clusterQueue}`;
  if (clusterQueue && state === 'reserved') return `quota reserved in the ClusterQueue ${clusterQueue}`;
  return state;
}

/** Leaves out a reason or a warning that the summary has given. */
function queueLines(queue: QueueReport, summary: string): string[] {
  const { name, reason, lastEviction, warning } = queue;
  const bare = (text: string): string => text.trim().replace(/\.$/, '');
  const lines = [withDetail(`Queue ${name || '(none)'}`, standingOf(queue))];
  if (reason && !summary.includes(bare(reason))) lines.push(`Kueue says: ${reason}`);
  if (warning && !summary.includes(bare(warning.message)))
    lines.push(`Warning (${warning.reason}): ${warning.message}`);
  if (lastEviction) {
    const facts = [lastEviction.reason, lastEviction.time].filter(Boolean).join(', ');
    lines.push(withDetail(facts ? `Last eviction (${facts})` : 'Last eviction', lastEviction.message));
  }
  return lines.map((line) => `${oneLine(bare(line))}.`);
}

/** Leaves out what the summary has given. */
function healthLines(explanation: Explanation): string[] {
  const { cause, summary, pods, restarts = 0, containerRestarts = 0, failure, recovery, stuck } = explanation;
  const lines: string[] = [];
  if (pods && pods.wanted > 0 && !UNCOUNTED.includes(cause))
    lines.push(`Ready: ${pods.ready} of ${counted(pods.wanted, 'pod')}.`);
  if (restarts + containerRestarts > 0 || failure)
    lines.push(
      `Restarts: ${restarts}${containerRestarts > 0 ? `, and ${containerRestarts} of containers in place` : ''}.`,
    );
  if (failure && !summary.includes(failure.summary)) {
    const facts = [failure.attempt && `attempt ${failure.attempt}`, failure.cause?.at]
      .filter(Boolean)
      .join(', ');
    lines.push(`Last failure${facts && ` (${facts})`}: ${failure.summary}`);
  }
  if (recovery && cause !== 'recovering')
    lines.push(`A recovery from attempt ${recovery.attempt} is under way.`);
  if (stuck && !summary.includes(stuck.message.replace(/\.$/, '')))
    lines.push(`The operator says (${stuck.reason}): ${stuck.message}`);
  return lines.map(oneLine);
}

export function draw(explanation: Explanation): string {
  const { tree, summary, queue, forbidden } = explanation;
  const lines = [labelOf(tree), ...linesBelow(tree), '', paint(process.stdout, 'bold', oneLine(summary))];
  lines.push(...healthLines(explanation));
  if (queue) lines.push(...queueLines(queue, summary));
  if (forbidden.length > 0)
    lines.push(`Not seen, for lack of permission to list them: ${forbidden.join(', ')}.`);
  return `${lines.join('\n')}\n`;
}
