import { jobSets } from '@coxswain/plugin-jobset';
import { configMaps } from '@coxswain/sdk';
import { expect } from 'chai';
import { stringify } from 'yaml';
import { trainingRuntimes, trainJobs } from '../../src/index.ts';
import { API_VERSION, containerIn, podIn, trainerJob } from '../support/fixtures.ts';
import { Scenario } from '../support/scenario.ts';
import { changeImage } from './children.ts';
import { on } from './suspension.ts';

/** Creates a child as Kubeflow Trainer does, with an owner and no mark of ours. */
function createOwned(s, kind, { metadata: { name, uid } }, child) {
  const owner = {
    apiVersion: API_VERSION,
    kind: 'TrainJob',
    name,
    uid,
    controller: true,
    blockOwnerDeletion: true,
  };
  return s.create(kind, { ...child, metadata: { ...child.metadata, ownerReferences: [owner] } });
}

async function submitWithSnapshot(s, spec?) {
  const trainJob = await s.submit(spec);
  const data = { runtime: stringify(await s.get(trainingRuntimes, 'base')) };
  await createOwned(s, configMaps, trainJob, { metadata: { name: 'tj-runtime-snapshot' }, data });
  return trainJob;
}

/** What happens before the operator stops, while it is away, and after it is back. */
const STORIES = {
  'moves the pods when it finds a suspend, new patches and a resume all done': {
    async before(s) {
      await s.submit({ runtimePatches: [on('spot')] });
      await s.counts({ ready: 1 });
    },
    async during(s) {
      await s.edit({ suspend: true });
      await s.edit({ runtimePatches: [on('reserved')] });
      await s.edit({ suspend: false });
    },
    async after(s) {
      await s.nodes.running({ namespace: s.namespace, labels: { reserved: 'yes' } }, 1);
      expect(JSON.stringify(await s.running(1))).not.to.contain('spot');
      expect(s.nodes.seen(s.namespace)).to.have.length(2);
    },
  },

  'builds from a snapshot that was stored just before a crash, though the runtime has changed': {
    async during(s) {
      await submitWithSnapshot(s);
      await changeImage(s, 'edited');
    },
    after: async (s) => expect(containerIn(await s.jobSet()).image).to.equal('runtime'),
  },

  'takes over a JobSet of Kubeflow Trainer as it stands, without its runtime, and can move it': {
    async during(s) {
      const trainJob = await submitWithSnapshot(s, { runtimePatches: [on('spot')] });
      // It lacks the variables that our build would add.
      const pod = { nodeSelector: { spot: 'yes' }, restartPolicy: 'OnFailure' };
      const replicatedJobs = [
        trainerJob({ pod, spec: { completionMode: 'Indexed', parallelism: 1, completions: 1 } }),
      ];
      const spec = {
        suspend: false,
        replicatedJobs,
        network: { enableDNSHostnames: true, publishNotReadyAddresses: true },
        successPolicy: { operator: 'All' },
        startupPolicy: { startupPolicyOrder: 'AnyOrder' },
      };
      s.theirs = await createOwned(s, jobSets, trainJob, { metadata: { name: 'tj' }, spec });
      await s.remove(trainingRuntimes, 'base');
    },
    async after(s) {
      await s.counts({ ready: 1 });
      expect((await s.jobSet()).metadata.generation).to.equal(1);
      await s.edit({ suspend: true });
      await s.counts({ active: 0 });
      await s.edit({ suspend: false, runtimePatches: [on('reserved')] });
      expect((await s.running(1))[0].spec.nodeName).to.equal('train-reserved');
      const jobSet = await s.jobSet();
      expect([jobSet.metadata.uid, podIn(jobSet).containers[0].env]).to.eql([
        s.theirs.metadata.uid,
        undefined,
      ]);
    },
  },

  'keeps a deadline that was set before': {
    during: (s) => s.submit({ activeDeadlineSeconds: 1 }),
    after: (s) => s.conditions('Failed=True DeadlineExceeded'),
  },

  'fails a TrainJob whose kind of runtime no webhook refused': {
    during: (s) => s.addTrainJob({ runtimeRef: { name: 'base', kind: 'Other' } }),
    after: (s) => s.conditions('Failed=True TrainingRuntimeNotSupported'),
  },

  'reports a missing runtime, and goes on when it appears': {
    during: (s) => s.addTrainJob(),
    async after(s) {
      await s.warning(await s.get(trainJobs), 'TrainingRuntime "base" does not exist');
      await s.addRuntime();
      await s.running(1);
    },
  },

  'writes nothing for a settled TrainJob': {
    async before(s) {
      await s.submit({}, { mlPolicy: { mpi: {} } });
      await s.counts({ ready: 1 });
    },
    during: (s) => (s.settled = s.writes().length),
    async after(s) {
      const other = await Scenario.start();
      await other.submit();
      await other.counts({ ready: 1 });
      expect(s.writes().slice(s.settled)).to.eql([]);
    },
  },
};

export function describeDowntime(operator) {
  describe('an operator that was away', () => {
    const places = new Map();
    const all = (phase) =>
      Promise.all(Object.values(STORIES).map((story) => story[phase]?.(places.get(story))));

    before(async () => {
      for (const story of Object.values(STORIES)) places.set(story, await Scenario.start());
      await all('before');
      await operator.stop();
      await all('during').finally(operator.start);
    });

    for (const [name, story] of Object.entries(STORIES)) it(name, () => story.after(places.get(story)));
  });
}
