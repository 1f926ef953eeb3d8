import type { KubeClient } from '@coxswain/kube';
import { objectPath } from '@coxswain/kube/internal';
import { findCondition, nodes, pods, type ApiKind, type KubeObject } from '@coxswain/sdk';
import { LOG_PATIENCE_MS } from '../reconcile/timings.ts';
import { excerptOf, LOG_LINES } from '../recovery/cause.ts';
import type { Evidence } from '../recovery/evidence.ts';
import { PROGRESS_BYTES, type Reads } from './inquiries.ts';

const EVENTS_READ = 50;
/** The limit cuts off the end of what is asked for, so it is far above what is kept. */
const FAILURE_BYTES = 262_144;

const events: ApiKind<KubeObject & { message?: string; lastTimestamp?: string }> = {
  group: '',
  version: 'v1',
  kind: 'Event',
  plural: 'events',
};

/** A kubelet that has begun its reply tells of a failure in the body, with the status 200 and no line feed after it. */
const KUBELET_FAILURE =
  /^(?:unable to retrieve container logs|failed to .{0,30}(?:log file|symlinks|parse function))/;

function requireLog(body: string): string {
  if (KUBELET_FAILURE.test(body.slice(body.lastIndexOf('\n') + 1)))
    throw new Error('the kubelet cannot read the log');
  return body;
}

/** They are bulk requests, so that a kubelet that does not answer holds up no stop. */
export function liveReads(client: KubeClient, readsLogs: boolean, signal: AbortSignal): Reads {
  const options = { signal, bulk: true };
  return {
    async isNodeLost(name) {
      const node = await client.get(nodes, { name }, options);
      return !node || findCondition(node.status?.conditions, 'Ready')?.status === 'Unknown';
    },
    async refusalOf({ metadata: { namespace, uid } }) {
      const fieldSelector = `involvedObject.uid=${uid},reason=FailedCreate`;
      for await (const page of client.pages(events, {
        ...options,
        namespace,
        fieldSelector,
        pageSize: EVENTS_READ,
      }))
        if (page.length > 0)
          return (
            page.reduce((a, b) => ((a.lastTimestamp ?? '') > (b.lastTimestamp ?? '') ? a : b)).message ?? ''
          );
      return '';
    },
    recentLog: readsLogs
      ? ({ metadata, container }, sinceSeconds, onlyLastLine) => {
          const query = {
            container,
            sinceSeconds,
            limitBytes: PROGRESS_BYTES,
            tailLines: onlyLastLine ? 1 : undefined,
          };
          return client
            .requestText({ ...options, path: objectPath(pods, metadata, 'log'), query })
            .then(requireLog);
        }
      : undefined,
  };
}

/** The end of the log of the container that failed. Never rejects. */
export async function failureLogOf(
  client: KubeClient,
  { pod, container, isPrevious }: Evidence,
  stop: AbortSignal,
): Promise<string | undefined> {
  const query = {
    container: container ?? pod.container,
    previous: isPrevious,
    tailLines: LOG_LINES,
    limitBytes: FAILURE_BYTES,
  };
  const signal = AbortSignal.any([stop, AbortSignal.timeout(LOG_PATIENCE_MS)]);
  return client
    .requestText({ path: objectPath(pods, pod.metadata, 'log'), query, signal })
    .then(excerptOf, () => undefined);
}
