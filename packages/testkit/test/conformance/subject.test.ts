import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { assignments, chosenDepth, chosenEffort } from '../../src/conformance/environment.ts';
import { subjectOf } from '../../src/conformance/subject.ts';
import { failureOf } from '../../src/conformance/suite.ts';
import { queuedRelay, relay, sample } from './relay.ts';

describe('the options of the conformance suite', () => {
  const other = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'beside' } };

  it('tell the workload in a file from the objects beside it', () => {
    const directory = mkdtempSync(join(tmpdir(), 'sample-'));
    try {
      const file = join(directory, 'sample.yaml');
      writeFileSync(file, `---\n${JSON.stringify(other)}\n---\n---\n${JSON.stringify(sample)}\n`);
      expect(subjectOf({ plugin: relay, sample: file })).to.deep.include({
        workload: sample,
        objects: [other],
      });
    } finally {
      rmSync(directory, { recursive: true });
    }
  });

  it("drop the sample's queue name, but only where the core would wait for Kueue", () => {
    const labels = { 'kueue.x-k8s.io/queue-name': 'team', app: 'relay' };
    const labelled = { ...sample, metadata: { ...sample.metadata, labels } };
    const labelsFor = (plugin) => subjectOf({ plugin, sample: labelled }).workload.metadata.labels;
    expect(labelsFor(queuedRelay)).to.eql({ app: 'relay' });
    expect(labelsFor(relay)).to.have.all.keys('kueue.x-k8s.io/queue-name', 'app');
  });

  for (const [what, options, message] of [
    ['no workload', { sample: other }, 'sample: must hold one Relay of test.coxswain.dev/v1, and holds 0'],
    ['two workloads', { sample: [sample, sample] }, 'and holds 2'],
    ['a workload without a name', { sample: { ...sample, metadata: {} } }, 'needs metadata.name'],
    [
      'a plugin that no queue could place',
      { plugin: { ...relay, suspension: { field: 'spec.suspend' } } },
      'Declare suspension.podTemplates',
    ],
  ]) {
    it(`refuse ${what}`, () => {
      expect(() => subjectOf({ plugin: relay, sample, ...options })).to.throw(message);
    });
  }
});

describe('the environment of the conformance suite', () => {
  const withVariables = (variables, read) => {
    const { env } = process;
    process.env = variables;
    try {
      return read();
    } finally {
      process.env = env;
    }
  };

  it('asks for the full depth unless it says otherwise', () => {
    expect(withVariables({}, () => [chosenDepth(), chosenEffort().runs])).to.eql(['full', 6]);
  });

  it('is repeated by the command that a failure prints', () => {
    expect(withVariables({ COXSWAIN_DEPTH: 'quick', COXSWAIN_LIKE: '1.36' }, () => assignments(7))).to.equal(
      'COXSWAIN_SEED=7 COXSWAIN_DEPTH=quick COXSWAIN_LIKE=1.36',
    );
  });

  for (const [variables, message] of [
    [{ COXSWAIN_DEPTH: 'deep' }, 'COXSWAIN_DEPTH: must be quick or full, not "deep"'],
    [{ COXSWAIN_LIKE: '1.35' }, 'COXSWAIN_LIKE: must be 1.36, not "1.35"'],
  ]) {
    it(`is refused with ${JSON.stringify(variables)}`, () => {
      expect(() => withVariables(variables, () => assignments(1))).to.throw(message);
    });
  }
});

describe('a failure of the conformance suite', () => {
  it('names the promise, the seed and the command that repeats it, whatever the file is called', () => {
    const where = { name: 'Quiet', seed: 7, file: "it's $HERE.test.ts", test: 'conformance of relay: Quiet' };
    const [first, seed, command] = failureOf(new Error('it wrote'), where).message.split('\n');
    expect([first, seed]).to.eql(['Quiet is broken: it wrote', 'Seed: 7']);
    expect(command)
      .to.include('COXSWAIN_SEED=7 ')
      .and.include(String.raw`mocha 'it'\''s $HERE.test.ts' --fgrep 'conformance of relay: Quiet'`);
  });
});
