import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { builtInPlugins, loadPlugins } from '../../src/plugins.ts';
import { rendered, ROOT, scratchFolder } from '../support/scratch.ts';
import { QUEUED } from '../support/why-workloads.ts';

const example = (name) => join(ROOT, 'examples', name);

describe('Rendering a kind that is queued as pod sets', () => {
  const write = scratchFolder();
  let plugins;
  before(async () => {
    plugins = await loadPlugins([example('plugins/evaluation'), example('plugins/inference')]);
  });

  function render(name, labels, { beside = [], ...options } = {}) {
    const workload = parse(readFileSync(example(`plugins/${name}/example.yaml`), 'utf8'));
    workload.metadata.labels = labels;
    const files = [workload, ...beside].map((object) => write(JSON.stringify(object)));
    return rendered(files, { plugins, ...options });
  }
  const named = (apiVersion, kind, name, labels?) => ({ apiVersion, kind, metadata: { name, labels } });

  for (const [name, sets] of [
    ['evaluation', 'server (1 pod), client (1 pod)'],
    ['inference', 'main (4 pods)'],
  ]) {
    it(`gives a labelled ${name} the children that it runs with, and a note`, async () => {
      const [plain, queued] = [await render(name, undefined), await render(name, QUEUED)];
      expect(plain.remarks).to.eql([]);
      expect(queued.children).to.eql(plain.children).and.not.be.empty;
      expect(queued.remarks).to.have.length(1);
      expect(queued.remarks[0])
        .to.include(' note: ')
        .and.include(`it waits in the queue team for Kueue to admit ${sets};`);
    });
  }

  it('finds a default queue among the files', async () => {
    const beside = [named('kueue.x-k8s.io/v1beta2', 'LocalQueue', 'default')];
    const { remarks } = await render('inference', undefined, { beside });
    expect(remarks).to.have.length(1);
    expect(remarks[0]).to.include('in the queue default');
  });

  it('follows the options for workloads that name no queue', async () => {
    const kueue = { manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: 'batch=yes' };
    const remarksIn = async (batch) => {
      const beside = [named('v1', 'Namespace', 'default', { batch })];
      return (await render('inference', undefined, { kueue, beside })).remarks;
    };
    expect((await remarksIn('yes')).join()).to.include('it waits until it names a queue');
    expect(await remarksIn('no')).to.eql([]);
  });

  it('refuses what could not be asked of Kueue', async () => {
    const { remarks } = await render('inference', { ...QUEUED, 'kueue.x-k8s.io/max-exec-time-seconds': '0' });
    expect(remarks.join()).to.match(/error: .*max-exec-time-seconds must be a whole number/);
  });
});

describe('Rendering with a gangScheduler', () => {
  const render = (file, gangScheduler, options = {}) =>
    rendered([example(file)], {
      plugins: builtInPlugins,
      perPlugin: { [file.split('/')[0]]: { gangScheduler } },
      ...options,
    });
  const ofKind = ({ children }, wanted) => children.filter(({ kind }) => kind === wanted);

  it('gives a JobSet one PodGroup, for the pods that start first, and makes every pod a member', async () => {
    const rendering = await render('jobset/stages.yaml', 'volcano');
    const groups = ofKind(rendering, 'PodGroup');
    expect(groups.map(({ spec }) => spec.minMember)).to.eql([1]);
    const members = ofKind(rendering, 'Job').map(({ spec: { template } }) => [
      template.spec.schedulerName,
      template.metadata.annotations['scheduling.k8s.io/group-name'],
    ]);
    expect(members).to.eql(Array(3).fill(['volcano', groups[0].metadata.name]));
  });

  it("counts an MPIJob's launcher and workers", async () => {
    const groups = ofKind(await render('mpijob/basic.yaml', 'second-scheduler'), 'PodGroup');
    expect(groups.map(({ apiVersion, spec }) => [apiVersion, spec.minMember])).to.eql([
      ['scheduling.x-k8s.io/v1alpha1', 3],
    ]);
  });

  it("gives a PathwaysJob its JobSet's gang, in which the head does not wait for the workers", async () => {
    const perPlugin = { jobset: { gangScheduler: 'volcano' } };
    const groups = ofKind(await render('pathwaysjob/basic.yaml', undefined, { perPlugin }), 'PodGroup');
    expect(groups.map(({ spec }) => spec.minMember)).to.eql([1]);
  });

  for (const [file, scheduler, options, cause] of [
    ['jobset/basic.yaml', 'Volcano', {}, 'must be an RFC 1123 subdomain'],
    ['trainjob/basic.yaml', 'volcano', {}, 'the plugin makes its own PodGroups'],
    ['pathwaysjob/basic.yaml', 'volcano', {}, 'the plugin leaves its pods to a child'],
    [
      'mpijob/basic.yaml',
      'volcano',
      { settings: { mpijob: { gangScheduling: 'volcano' } } },
      'the plugin makes its own PodGroups',
    ],
  ]) {
    const field = `perPlugin.${file.split('/')[0]}.gangScheduler`;
    it(`refuses ${field}: ${cause}`, async () => {
      expect(await render(file, scheduler, options).catch(String)).to.include(`${field}: ${cause}`);
    });
  }
});
