import { globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { clone, jobs, parseJson } from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { builtInPlugins, choosePlugins, loadPlugins } from '../../src/plugins.ts';
import { toYamlDocuments } from '../../src/yaml-documents.ts';
import { applyTwice, WAYS_TO_APPLY } from '../support/apply-twice.ts';
import { runtime } from '../support/samples.ts';
import { read, rendered, ROOT, scratchFolder } from '../support/scratch.ts';

const HEADER = {
  apiVersion: 'example.com/v1',
  kind: 'Sample',
  metadata: { name: 'a', labels: { seen: 'yes' } },
};

const UNQUOTED =
  `y Y n yes Yes YES yEs no on On OFF true TRUE tRUE null Null NULL ~ = << 0 -0 +1 0644 -0644 0o17 0O17 089 08.5
  0x1F 0X1f -0x1F 0xG 0b101 -0b101 1_000 _1 1__0 0_7 1e3 1E-3 1e400 1.0 1. .5 -.5 +.5 .5_0 1.2.3 1,000 1:30 190:20:30 .Nan
  2030-01-01 2030-01-01T00:00:00Z 9007199254740993 9223372036854775807 -9223372036854775808 0x7FFFFFFFFFFFFFFF
  1Gi 100m 3.10`.split(/\s+/);

const STRUCTURES = `
keys: {y: a, off: b, 0644: c, 1e3: d, "on": e}
tags: [!!str 1, !!int "0644", !!float "1.5", !!bool "yes", !!binary aGk=, !custom 1]
base: &base {a: 1, b: [1, 2]}
mergeFirst: {<<: *base, a: 2}
mergeLast: {a: 2, <<: *base}
mergeMany: {<<: [{a: 3}, *base]}
repeated: {a: 1, a: 2}
continued:
  list: [a,
  b, {c: d,
e: f}, two
  words
  ]
  items:
  - command: ["sh",
    "-c"]
    quoted: "one
    two"
    single: 'one

two'
    text: |
      still a block
  tabbed: [a,
\tb]
empty:
folded: >-
  one
  two
last: |
  no line break ends this file`;

describe('Beside kubectl,', () => {
  const write = scratchFolder();
  let cluster;
  before(async () => (cluster = await sharedCluster()));

  /** The file as kubectl would send it. */
  const viaKubectl = async (file) =>
    parseJson(await cluster.kubectl('label', '--local', '--overwrite', '-f', file, 'seen=yes', '-o', 'json'));

  it('unquoted values, tags and merges mean the same', async () => {
    const numberLike = fc.string({ unit: fc.constantFrom(...'0018_.eExob+-'), minLength: 2, maxLength: 6 });
    const values = [...UNQUOTED, ...(await fc.sample(numberLike, { seed: 1, numRuns: 3000 }))];
    const pairs = values.map((value) => `  - - '${value}'\n    - ${value}\n`).join('');
    const file = write(`${toYamlDocuments([HEADER])}values:\n${pairs}${STRUCTURES}`);
    const [[ours], theirs] = [(await read([file])).manifests, await viaKubectl(file)];
    expect(ours.values.map((pair) => JSON.stringify(pair))).to.eql(
      theirs.values.map((pair) => JSON.stringify(pair)),
    );
    expect({ ...ours, values: [] }).to.eql({ ...theirs, values: [] });
  });

  it('what we print is read back unchanged', async () => {
    const marks = [...' \t\n\r#:-"\'\\|>%&*!?[{,a1é😀\x00\x1b\x7f\x85\xa0\u2028\uFEFF', '---', '...'];
    const awkward = fc.string({ unit: fc.constantFrom(...marks), maxLength: 6 });
    const texts = [...UNQUOTED, ...(await fc.sample(awkward, { seed: 1, numRuns: 3000 }))];
    const long = texts.map((text) => `a line that is long enough to be folded${text}and its end${text}`);
    const object = {
      ...HEADER,
      texts,
      long,
      keys: texts.map((text) => ({ [text]: 1 })),
      big: parseJson('[9007199254740993]'),
    };
    const theirs = await viaKubectl(write(toYamlDocuments([object])));
    expect({ ...theirs, big: String(theirs.big) }).to.eql({ ...object, big: '9007199254740993' });
  });
});

describe('With kubectl and an operator,', () => {
  const write = scratchFolder();
  const examples = (pattern) => globSync(join(ROOT, 'examples', pattern));
  let cluster;
  let operator;
  before(async () => {
    cluster = await sharedCluster();
    const outside = await loadPlugins(examples('plugins/*/package.json').map((file) => dirname(file)));
    operator = await cluster.startOperator({ plugins: choosePlugins(undefined, outside).running });
    const stock = builtInPlugins.flatMap((plugin) => plugin.stock?.() ?? []);
    await cluster.apply(write(toYamlDocuments(stock)));
  });
  after(() => operator?.stop());

  it('an export of a running workload and its children renders as its file does', async () => {
    const namespace = await cluster.createNamespace();
    const file = join(ROOT, 'examples/trainjob/basic.yaml');
    await cluster.kubectl('apply', '-n', namespace, '-f', file);
    await eventually(async () => (await cluster.client.list(jobs, { namespace })).length > 0);
    const kinds = 'trainjobs,trainingruntimes,jobsets,jobs';
    const exported = await cluster.kubectl(
      'get',
      kinds,
      '-n',
      namespace,
      '-o',
      'yaml',
      '--show-managed-fields',
    );
    const clean = await rendered([file], { namespaces: { fallback: namespace } });
    expect(clean.titles).to.include('Job/rank-sum-node-0');
    expect(await rendered([write(exported)])).to.eql(clean);
  });

  it("a TrainJob's Job with a time to live runs once, and goes when the TrainJob has completed", async () => {
    await cluster.nodes.add({ name: 'for-expiring-jobs', labels: { role: 'general' } });
    const namespace = await cluster.createNamespace();
    const expiring = clone(runtime);
    expiring.spec.template.spec.replicatedJobs[0].template.spec.ttlSecondsAfterFinished = 0;
    const apiVersion = 'trainer.kubeflow.org/v1alpha1';
    const spec = { runtimeRef: { kind: 'TrainingRuntime', name: 'small' } };
    const documents = [
      { apiVersion, kind: 'TrainingRuntime', ...expiring },
      { apiVersion, kind: 'TrainJob', metadata: { name: 'once' }, spec },
    ];
    await cluster.apply(write(toYamlDocuments(documents)), { namespace });
    await cluster.nodes.running(namespace, 2);
    const [job] = await cluster.client.list(jobs, { namespace });
    expect(job.spec.ttlSecondsAfterFinished).not.to.equal(0);

    await cluster.nodes.finish(namespace);
    await cluster.kubectl('wait', '-n', namespace, 'trainjob/once', '--for=condition=Complete');
    await eventually(async () => expect(await cluster.client.list(jobs, { namespace })).to.be.empty);
    expect(cluster.nodes.seen(namespace)).to.have.length(2);
    await cluster.nodes.remove('for-expiring-jobs');
  });

  for (const [way, flags] of Object.entries(WAYS_TO_APPLY)) {
    it(`every example can be applied twice, ${way}`, async () => {
      const files = examples('{*/*,plugins/*/example}.yaml');
      expect(files).to.include(join(ROOT, 'examples/plugins/sweep/example.yaml'));
      await applyTwice(cluster, files, flags);
    });
  }
});
