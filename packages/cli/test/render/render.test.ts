import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import jobset from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import { loadPlugins, builtInPlugins } from '../../src/plugins.ts';
import { JOBSET } from '../support/jobset-yaml.ts';
import { rendered, ROOT, scratchFolder } from '../support/scratch.ts';

const example = (name) => join(ROOT, 'examples', name);

const trainJob = (runtime, name = 'tune') => `apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: ${name}
spec:
  runtimeRef:
    name: ${runtime}
`;

describe('Rendering', () => {
  const write = scratchFolder();

  it('goes through every level, with a stock runtime', async () => {
    const { titles, remarks } = await rendered([write(trainJob('torch-distributed'))]);
    expect(remarks).to.eql([]);
    expect(titles).to.eql([
      'ConfigMap/tune-runtime-snapshot',
      'JobSet/tune',
      'Service/tune',
      'Job/tune-node-0',
    ]);
  });

  it('prefers a runtime in the files to the stock one, wherever it stands', async () => {
    const [runtime] = readFileSync(example('trainjob/basic.yaml'), 'utf8').split('---');
    const own = runtime
      .replace('kind: ', 'kind: Cluster')
      .replace('torch-small', 'torch-distributed')
      .replace(/image: .*/, 'image: ours');
    const { children } = await rendered([write(trainJob('torch-distributed')), write(own)]);
    expect(children.at(-1).spec.template.spec.containers[0].image).to.equal('ours');
  });

  it('includes the children that are held back, and the pods of a suspended workload', async () => {
    const suspended = readFileSync(example('mpijob/basic.yaml'), 'utf8').replace(
      'cleanPodPolicy: Running',
      'suspend: yes',
    );
    const { titles } = await rendered([example('jobset/stages.yaml'), write(suspended)]);
    expect(titles).to.include.members(['Job/tally-count-1', 'Pod/heat-worker-1']);
  });

  it('accepts every example, and gives the same output twice', async () => {
    const files = globSync(example('{jobset,mpijob,trainjob,pathwaysjob}/*.yaml'));
    const [first, second] = [await rendered(files), await rendered(files)];
    expect(first.remarks.filter((remark) => remark.includes(' error: '))).to.eql([]);
    expect(first.children).to.have.length.above(files.length);
    expect(second.text).to.equal(first.text);
  });

  it("puts placeholders in place of a Secret's values", async () => {
    const { children } = await rendered([example('mpijob/basic.yaml')]);
    const { data } = children.find(({ kind }) => kind === 'Secret');
    expect(Object.values(data).map(atob)).to.eql(['placeholder, not for use', 'placeholder, not for use']);
  });

  it('applies settings, and refuses those that the operator refuses', async () => {
    const withSettings = (mpijob) => rendered([example('mpijob/basic.yaml')], { settings: { mpijob } });
    expect((await withSettings({ gangScheduling: 'volcano' })).titles).to.include('PodGroup/heat');
    expect(await withSettings({ gang: 'x' }).catch(String)).to.include('unknown setting');
  });

  it('renders the kind of an outside plugin', async () => {
    const plugins = [...builtInPlugins, ...(await loadPlugins([example('plugins/sweep')]))];
    const { children } = await rendered([example('plugins/sweep/example.yaml')], { plugins });
    expect(new Set(children.map(({ kind }) => kind))).to.have.keys('JobSet', 'Service', 'Job');
  });

  it('makes up the end of a generated name, and keeps the later of two namesakes', async () => {
    const generated = write(JOBSET.replace('name: train', 'generateName: run-'));
    const { titles, remarks } = await rendered([
      generated,
      write(JOBSET),
      write(JOBSET.replace('replicas: 2', 'replicas: 1')),
    ]);
    expect(titles.filter((title) => title.startsWith('Job/'))).to.eql([
      'Job/run-xxxxx-workers-0',
      'Job/run-xxxxx-workers-1',
      'Job/train-workers-0',
    ]);
    expect(remarks.join()).to.match(/^1 warning: JobSet train: replaces the one at .*:1$/);
  });

  const mpiJob = readFileSync(example('mpijob/basic.yaml'), 'utf8');
  const faults = {
    'a wrong type': [
      JOBSET.replace('replicas: 2', 'replicas: two'),
      /^8 error: JobSet train: spec.replicatedJobs\[0\].replicas: must be of type integer$/,
    ],
    'a word that kubectl takes for a boolean': [
      JOBSET.replace('name: main', 'name: no'),
      /^14 error: .*name: must be of type string/,
    ],
    'an unknown field together with what admission finds': [
      `${JOBSET}  suspended: true\n  successPolicy:\n    operator: All\n    targetReplicatedJobs: [absent]\n`,
      /^16 error: .*spec.suspended: unknown field/,
      /^19 error: .*spec.successPolicy.targetReplicatedJobs/,
    ],
    'a label that is too long': [
      JOBSET.replace('name: train', `name: train\n  labels: {a: ${'x'.repeat(64)}}`),
      /^5 error: .*metadata.labels\[a\]/,
    ],
    'what Kubernetes refuses in a Job': [
      JOBSET.replace('image: busybox', 'volumeMounts: [{name: data, mountPath: /data}]').replace(
        'name: main',
        'name: Main',
      ),
      /^14 error: JobSet train: its Job train-workers-0: spec.template.spec.containers\[0\].name: must be/,
      /^1 error: .*containers\[0\].image: is required/,
      /^15 error: .*volumeMounts\[0\].name: there is no volume named "data"/,
    ],
    'a missing runtime': [trainJob('absent'), /^[67] error: TrainJob tune: spec.runtimeRef.*absent/],
    'a child that would be refused': [
      trainJob('torch-distributed', 'x'.repeat(60)),
      /^4 warning: .*metadata.name: is too long/,
      /^1 error: TrainJob x+: its JobSet x+: spec.replicatedJobs\[0\].name: .*63/,
    ],
    'each fault that only the controller finds': [
      mpiJob
        .replace('cleanPodPolicy: Running', 'cleanPodPolicy: Some')
        .replace('replicas: 2', 'replicas: -1'),
      /^10 error: MPIJob heat: spec.runPolicy.cleanPodPolicy/,
      /^\d+ error: MPIJob heat: spec.mpiReplicaSpecs\[Worker\].replicas/,
    ],
    'a slip in the kind': [
      JOBSET.replace('kind: JobSet', 'kind: Job-set'),
      /^2 error: .*kind: must be JobSet/,
    ],
    'a version that is not served': [
      JOBSET.replace('v1alpha2', 'v1'),
      /^1 error: .*apiVersion: must be jobset.x-k8s.io\/v1alpha2/,
    ],
    'more children than a workload may have': [
      JOBSET.replace('replicas: 2', 'replicas: 2000000000'),
      /^6 error: .*no more than 49999 Jobs/,
    ],
    'more output than memory should hold': [
      `${JOBSET.replace('replicas: 2', 'replicas: 40000')}                  args: [${'x'.repeat(2 ** 20)}]\n`,
      /^1 error: .*over 128 MiB/,
    ],
  };
  for (const [fault, [content, ...expected]] of Object.entries(faults)) {
    it(`gives the line, field and cause of ${fault}`, async () => {
      const { remarks } = await rendered([write(content)]);
      expect(remarks).to.have.length(expected.length, remarks.join('\n'));
      for (const pattern of expected)
        expect(
          remarks.some((remark) => pattern.test(remark)),
          remarks.join('\n'),
        ).to.equal(true);
    });
  }

  for (const [requirement, called, passedOver] of [
    [{ operator: 'Exists' }, '{team: a}', '{}'],
    [{ operator: 'DoesNotExist' }, '{}', '{team: a}'],
    [{ operator: 'In', values: ['a'] }, '{team: a}', '{team: b}'],
    [{ operator: 'NotIn', values: ['a'] }, '{}', '{team: a}'],
  ]) {
    it(`calls a webhook only where its objectSelector matches, with ${requirement.operator}`, async () => {
      const route = { objectSelector: { matchExpressions: [{ key: 'team', ...requirement }] } };
      const admission = {
        defaults: (draft) => void (draft.spec.replicatedJobs[0].replicas = 1),
        validate: () => [{ type: 'Warning', field: 'spec', message: 'was seen' }],
        mutating: route,
        validating: route,
      };
      const text = `${JOBSET}              restartPolicy: Never\n`;
      const withLabels = (labels) =>
        rendered([write(text.replace('name: train', `name: train\n  labels: ${labels}`))], {
          plugins: [{ ...jobset, admission }],
        });
      expect(await withLabels(called)).to.deep.include({
        titles: ['Job/train-workers-0'],
        remarks: ['6 warning: JobSet train: spec: was seen'],
      });
      expect(await withLabels(passedOver)).to.deep.include({
        titles: ['Job/train-workers-0', 'Job/train-workers-1'],
        remarks: [],
      });
    });
  }

  it('says once of each kind that it skips it, unless a plugin looks that kind up', async () => {
    const object = (apiVersion, kind) =>
      `---\n{apiVersion: ${apiVersion}, kind: ${kind}, metadata: {name: a}}\n`;
    const skipped = [object('ray.io/v1', 'RayJob').repeat(3), object('apps/v1', 'Deployment')];
    const { remarks } = await rendered([
      write(skipped.join('') + object('v1', 'ConfigMap') + '---\n' + JOBSET),
    ]);
    expect(remarks).to.eql([
      '2 warning: RayJob a: is skipped, as are 2 more: no plugin knows RayJob in ray.io/v1; --plugin adds kinds',
      '8 warning: Deployment a: is skipped: no plugin knows Deployment in apps/v1; --plugin adds kinds',
    ]);
  });

  describe('warns once of a request that Kubernetes would refuse, in', () => {
    const GPU = '{requests: {nvidia.com/gpu: 1}}';
    const besideImage = (text) => text.replace(/^( +)image: .*$/m, `$&\n$1resources: ${GPU}`);
    const perNode = (runtime, resources) =>
      `${trainJob(runtime)}  trainer: {resourcesPerNode: ${resources}}\n`;
    const limited = readFileSync(example('trainjob/basic.yaml'), 'utf8')
      .split('---')[0]
      .replace('kind: ', 'kind: Cluster')
      .replace(/^( +)resources:\n(?:\1 .*\n)+/m, '')
      .replace(/^( +)image: .*$/m, '$&\n$1resources: {limits: {cpu: 1}}');
    const cases = {
      'a JobSet': [besideImage(JOBSET), /^16 warning: JobSet train: spec.replicatedJobs.*requests\[nvidia/],
      'a kind with no webhook': [besideImage(mpiJob), /warning: MPIJob heat: spec.mpiReplicaSpecs.*gpu\]: /],
      "an outside plugin's kind": [
        readFileSync(example('plugins/sweep/example.yaml'), 'utf8').replace('cpu: 100m', 'a.io/gpu: 1'),
        /warning: Sweep rates: spec.template.*gpu\]: /,
      ],
      resourcesPerNode: [
        perNode('torch-distributed', GPU),
        /^8 warning: TrainJob tune: spec.trainer.resourcesPerNode/,
      ],
      'a child, when only that shows it': [
        `${limited}---\n${perNode('torch-small', '{requests: {cpu: 2}}')}`,
        /warning: TrainJob tune: its JobSet tune: .*requests\[cpu\]: 2 is above the limit of 1/,
      ],
    };
    for (const [place, [content, expected]] of Object.entries(cases)) {
      it(place, async () => {
        const plugins = [...builtInPlugins, ...(await loadPlugins([example('plugins/sweep')]))];
        const { remarks, children } = await rendered([write(content)], { plugins });
        expect(remarks).to.have.length(1, remarks.join('\n'));
        expect(remarks[0]).to.match(expected);
        expect(children).not.to.be.empty;
      });
    }
  });

  it('names the first faults of a workload that has more than a call can take arguments', async () => {
    const validate = () => Array(150_000).fill({ type: 'Invalid', field: '', message: 'is wrong' });
    const { remarks } = await rendered([write(JOBSET)], {
      plugins: [{ ...jobset, admission: { validate } }],
    });
    expect(remarks).to.have.length(1000);
  });

  it('refuses an object of another namespace than the one asked for', async () => {
    const file = write(JOBSET.replace('name: train', 'name: train\n  namespace: theirs'));
    const { remarks } = await rendered([file], { namespaces: { required: 'ours', fallback: 'ours' } });
    expect(remarks).to.eql([
      '5 error: JobSet train: metadata.namespace: is theirs, but --namespace says ours',
    ]);
  });
});
