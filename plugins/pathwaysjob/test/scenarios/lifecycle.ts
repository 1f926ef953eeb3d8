import { jobSets } from '@coxswain/plugin-jobset';
import { jobs } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { pathwaysJobs } from '../../src/resource.ts';
import { render } from '../support/fixtures.ts';
import { POD_COUNT } from '../support/scene.ts';

export const lifecycleScenarios = {
  async 'starts the head, then the workers, completes with the head, and never runs again'(scene) {
    const { client, nodes } = scene.cluster;
    const release = nodes.hold(scene.headPod);
    await scene.addNodes();
    await scene.submit();
    await scene.reaches('Pending');
    expect(await client.list(jobs, { namespace: scene.namespace })).to.have.length(1);
    release();
    await scene.reaches('Running');
    for (const { metadata, spec } of await scene.pods(POD_COUNT)) {
      expect(metadata.labels['jobset.sigs.k8s.io/coordinator']).to.equal('train-pathways-head-0-0.train');
      expect(spec).to.include({ restartPolicy: 'OnFailure', subdomain: 'train' });
    }

    await nodes.finish(scene.headPod);
    const status = await scene.reaches('Completed');
    expect(status.terminalState).to.equal('Completed');
    expect(status.conditions.at(-1).reason).to.equal('AllJobsCompleted');
    await scene.pods(0);

    await client.delete(jobSets, (await scene.jobSet()).metadata, { propagation: 'Background' });
    await scene.overtaken();
    expect(scene.jobSetWrites().map(({ verb }) => verb)).to.eql(['create']);
    expect((await scene.read()).status).to.eql(status);
    expect(await scene.cluster.events(scene.job)).to.eql([]);
  },

  async 'counts restarts, and fails when they are used up'(scene) {
    scene.cluster.nodes.keepFailing(scene.headPod);
    await scene.addNodes();
    await scene.submit({ maxRestarts: 1 });
    const status = await scene.reaches('Failed');
    expect(status).to.include({ terminalState: 'Failed', restarts: 1 });
    expect(status.conditions.at(-1).reason).to.equal('ReachedMaxRestarts');
  },

  async 'hands its labels and annotations to JobSet, Jobs and pods'(scene) {
    const pods = await scene.run({
      metadata: {
        labels: { team: 'a' },
        annotations: { note: 'b', 'argocd.argoproj.io/tracking-id': 'app' },
      },
      templateMetadata: { labels: { role: 'driver' }, annotations: { hint: 'c' } },
    });
    const childJobs = await scene.cluster.client.list(jobs, { namespace: scene.namespace });
    expect(childJobs).to.have.length(2);
    for (const { metadata } of [await scene.jobSet(), ...childJobs, ...pods]) {
      expect(metadata.labels).to.include({ team: 'a' });
      expect(metadata.annotations)
        .to.include({ note: 'b' })
        .and.not.have.property('argocd.argoproj.io/tracking-id');
    }
    const marked = pods.filter(({ metadata }) => metadata.labels.role ?? metadata.annotations.hint);
    expect(
      marked.map(({ metadata }) => [metadata.generateName, metadata.labels.role, metadata.annotations.hint]),
    ).to.eql([['train-pathways-head-0-0-', 'driver', 'c']]);
  },

  async "mirrors metadata edits onto the JobSet alone, and leaves others' keys"(scene) {
    await scene.submit({
      metadata: { labels: { changed: '1', removed: '1' }, annotations: { removed: '1' } },
    });
    await scene.jobSet();
    const before = await scene.edit({ metadata: { labels: { theirs: '1' } } }, jobSets);
    await scene.edit({
      metadata: {
        labels: { changed: '2', added: '2', removed: null },
        annotations: { added: '2', removed: null },
      },
    });
    const after = await scene.jobSet(({ metadata }) => {
      expect(metadata.labels).to.eql({ changed: '2', added: '2', theirs: '1' });
    });
    expect(after.metadata.annotations).to.include({ added: '2' }).and.not.have.property('removed');
    expect(after.spec).to.eql(before.spec);
  },

  async 'warns of a spec edit, and keeps its JobSet through a suspension too'(scene) {
    await scene.submit();
    const before = await scene.jobSet();
    await scene.edit({ spec: { maxRestarts: 5, controller: { elasticSlices: 1 } } });
    await scene.warned(/SpecEditIgnored: .*maxRestarts, container pathways-proxy/);
    await scene.edit({ spec: { suspend: true } });
    await scene.reaches('Suspended');
    await scene.edit({ spec: { suspend: false } });
    await scene.reaches('Pending');
    const after = await scene.jobSet();
    expect(after.metadata.uid).to.equal(before.metadata.uid);
    expect(after.spec).to.eql({ ...before.spec, suspend: false });
  },

  async 'warns of settings that have no effect, and runs'(scene) {
    await scene.submit({
      controller: { mainContainerName: 'typo' },
      customComponents: [{ componentType: 'colocated_python_sidecar' }],
    });
    await scene.warned(/MainContainerNotFound/);
    await scene.warned(/SidecarWithoutImage/);
    await scene.reaches('Pending');
  },

  async 'makes a deleted JobSet again, unless it is being deleted itself'(scene) {
    const { client } = scene.cluster;
    await scene.submit({ metadata: { finalizers: ['example.com/hold'] } });
    const first = await scene.jobSet();
    await client.delete(jobSets, first.metadata, { propagation: 'Background' });
    await scene.jobSet(({ metadata }) => expect(metadata.uid).not.to.equal(first.metadata.uid));

    await client.delete(pathwaysJobs, scene.job.metadata, { propagation: 'Foreground' });
    await eventually(async () => expect(await scene.read(jobSets)).to.equal(undefined));
    await scene.overtaken();
    expect(scene.jobSetWrites().filter(({ code }) => code === 201)).to.have.length(2);
  },

  async "takes over a JobSet of upstream's operator unchanged, with no warning"(scene) {
    await scene.submit({ suspend: true, worker: { numSlices: 2 } });
    await scene.reaches('Suspended');
    const { metadata, spec } = render({ metadata: { uid: scene.job.metadata.uid } }).jobSet;
    const theirs = await scene.cluster.client.create(jobSets, {
      metadata: { ...scene.ref, ownerReferences: metadata.ownerReferences },
      spec: { ...spec, suspend: true },
    });
    await scene.jobSet((jobSet) => expect(jobSet.metadata.annotations, 'our record').to.be.an('object'));
    await scene.edit({ spec: { suspend: null } });
    await scene.passed();
    const ours = await scene.jobSet();
    expect(ours.metadata.uid).to.equal(theirs.metadata.uid);
    expect(ours.spec).to.eql(theirs.spec);
    expect((await scene.warnings()).map(({ reason }) => reason)).not.to.include('SpecEditIgnored');
  },
};
