import type { KubeObject, Pod } from '@coxswain/sdk';
import { expect } from 'chai';
import { client, until } from './cluster.ts';

const histories = {
  group: 'coxswain.dev',
  version: 'v1alpha1',
  kind: 'WorkloadHistory',
  plural: 'workloadhistories',
};

/** The fields of a cause that name a pod. */
export const blamed = ({ metadata, spec }: Pod) => ({ pod: metadata.name, node: spec.nodeName });

/** Waits until the workload has succeeded after one recovery for each of these causes. Gives the totals. */
export function expectRecoveredFrom(causes: object[], { metadata }: KubeObject): Promise<any> {
  return until(async () => {
    const labelSelector = `coxswain.dev/workload-uid=${metadata.uid}`;
    const found: any[] = await client.list(histories, { namespace: metadata.namespace, labelSelector });
    expect(found, `the histories of ${metadata.name}`).to.have.length(1);
    const { attempts, totals } = found[0].spec;
    const story = JSON.stringify(attempts);
    expect(
      attempts.map(({ outcome }) => outcome),
      story,
    ).to.eql([...causes.map(() => 'Recovered'), 'Succeeded']);
    for (const [index, cause] of causes.entries()) expect(attempts[index].cause, story).to.include(cause);
    return totals;
  });
}
