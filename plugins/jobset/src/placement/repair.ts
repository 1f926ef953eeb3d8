import { getKey, jobs } from '@coxswain/sdk';
import type { Effect, Observed } from '@coxswain/sdk';
import { followersOf, leaderDomain } from './leaders.ts';
import { leaderTopology } from './strategy.ts';

/** A replaced leader may land in another domain. Its followers are then evicted, to be made again beside it. */
export function* evictStrayFollowers(observed: Observed): Iterable<Effect> {
  for (const job of observed.children(jobs)) {
    const topology = leaderTopology(job.spec.template.metadata?.annotations);
    if (topology === undefined) continue;
    const followers = followersOf(job, observed);
    if (followers.length === 0) continue;
    const leader = leaderDomain(job.metadata, topology, observed);
    if ('obstacle' in leader) continue;
    if (followers.every((pod) => getKey(pod.spec.nodeSelector, topology) === leader.domain)) continue;

    const message = `The pods of Job ${job.metadata.name} must all run beside their leader, where ${topology} is ${leader.domain}`;
    for (const pod of followers) yield { type: 'evict', pod, reason: 'ExclusivePlacementViolation', message };
  }
}
