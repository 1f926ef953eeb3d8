import { expect } from 'chai';
import { PATHWAYSJOB } from '../support/kueue-kinds.ts';
import { SUCCESS } from '../support/kueue-view.ts';
import { K, Scene } from '../support/kueue-scene.ts';

export const REMOTE_QUEUE = 'remote';

export const multiKueueScenarios = {
  async 'gets no child and no status here while MultiKueue runs it on another cluster'(kind) {
    const scene = await Scene.open(kind);
    const { cluster, namespace } = scene;
    const remote = await scene.submit('remote', { labels: { [`${K}/queue-name`]: REMOTE_QUEUE } });
    await cluster.kueue.admit(remote.object, scene.placement('spot'));

    // Workloads are taken in order, so once a later one runs, the operator has seen the admission.
    const local = await scene.submit('local');
    await cluster.kueue.admit(local.object, scene.placement('spot'));
    await local.runsOn('spot');
    const queued = await remote.queued();
    expect(queued).not.to.have.property('status');

    const type = SUCCESS[queued.kind];
    const lastTransitionTime = '2026-01-01T00:00:00Z';
    const status = {
      conditions: [{ type, status: 'True', reason: 'Copied', message: 'done', lastTransitionTime }],
    };
    const patch = { type: 'merge', body: { status } } as const;
    const copied = await cluster.client.patch(kind.queued, queued.metadata, patch, { subresource: 'status' });
    await remote.shows(type);
    await cluster.kueue.evict(local.object);
    await local.stopped();

    expect(await remote.queued()).to.eql(copied);
    const written = cluster
      .writes({ namespace })
      .filter(({ uri, body }) => JSON.stringify([uri, body]).includes('remote'))
      .map(({ verb, resource, subresource }) =>
        subresource ? `${resource}/${subresource}` : `${verb} ${resource}`,
      );
    // Only the JobSet of a PathwaysJob travels, and the PathwaysJob follows its status.
    const allowed = kind === PATHWAYSJOB ? ['create jobsets', 'pathwaysjobs/status'] : [];
    expect([...new Set(written)]).to.have.members(allowed);
  },
};
