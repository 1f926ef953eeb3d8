import { checkDeclaration } from '@coxswain/core/internal';
import { expect } from 'chai';
import { K, Queued } from '../../../packages/core/test/support/queued.ts';
import { template } from '../../../packages/core/test/support/fleet.ts';
import { samplesOf } from '../support/samples.ts';

class Search extends Queued {
  get workload() {
    return this.store.get(this.plugin.resource, 's');
  }
}

describe('the page on queues and gangs', () => {
  const { sampleWith } = samplesOf('docs/plugins/queueing.md');

  it('has a Search that waits in its queue, and then runs as many workers as Kueue admits', async () => {
    const { default: plugin } = await sampleWith('Search');
    checkDeclaration(plugin);
    const search = new Search({ plugin });
    const labels = { [`${K}queue-name`]: 'team' };
    search.store.put(plugin.resource, {
      apiVersion: 'example.com/v1',
      kind: 'Search',
      metadata: { name: 's', namespace: 'team', uid: 'search-uid', generation: 1, labels },
      spec: { workers: 8, template: template() },
    });
    await search.reconcile();
    expect(search.entry.spec.podSets[0]).to.include({ name: 'main', count: 8, minCount: 1 });
    expect(search.started).to.eql([]);

    await search.admit('spot', { count: 3 }).reconcile();
    expect(search.started).to.eql(['s']);
    expect(search.job('s').spec.parallelism).to.equal(3);
  });
});
