import { KubeClient } from '@coxswain/kube';

/**
 * Makes every client but `spared` look as if it died, at another point in each namespace: the last of the
 * `allowed` writes there reaches the API server but gets no reply, and no later one is sent.
 */
export function severWrites(allowed: Map<string, number>, spared: KubeClient) {
  const left = new Map(allowed);
  const severed = new Set<string>();
  const { create, patch, delete: remove } = KubeClient.prototype;
  const originals = { create, patch, delete: remove };

  for (const [verb, send] of Object.entries<any>(originals)) {
    KubeClient.prototype[verb] = async function (kind, target, ...rest) {
      const { namespace } = target.metadata ?? target;
      if (this === spared || kind.kind === 'Event' || !left.has(namespace))
        return send.call(this, kind, target, ...rest);
      const remaining = left.get(namespace) - 1;
      left.set(namespace, remaining);
      if (remaining > 0) return send.call(this, kind, target, ...rest);
      if (remaining === 0) await send.call(this, kind, target, ...rest).catch(() => undefined);
      severed.add(namespace);
      throw new Error('the operator is dead');
    };
  }
  return { severed, restore: () => Object.assign(KubeClient.prototype, originals) };
}
