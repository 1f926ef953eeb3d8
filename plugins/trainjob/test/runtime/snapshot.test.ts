import { WorkloadError } from '@coxswain/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { parse } from 'yaml';
import { containerIn, jobIn, runtime, trainerJob } from '../support/fixtures.ts';
import { render } from '../support/table.ts';

const SNAPSHOT = 'ConfigMap/tj-runtime-snapshot';
const withImage = (image) => runtime({ jobs: [trainerJob({ container: { image } })] });
const stored = (data, annotations?) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'tj-runtime-snapshot', annotations },
  data,
});
const builtFrom = (snapshot, objects = []) =>
  render({}, runtime(), { objects, children: [snapshot] })['JobSet/tj'];

describe('the runtime snapshot', () => {
  it('holds the whole runtime as YAML, without its field managers, beside a format version', () => {
    const base = runtime({ metadata: { uid: 'u', labels: { a: 'b' } } });
    const snapshot = render({}, { ...base, metadata: { ...base.metadata, managedFields: [{}] } })[SNAPSHOT];
    expect(parse(snapshot.data.runtime)).to.eql(base);
    expect(snapshot.metadata.annotations).to.include({ 'coxswain.dev/snapshot-format': '1' });
  });

  it('keeps any text, in characters that every YAML reader takes', () => {
    const awkward = fc.constantFrom('\u007f', '\u0085', '\u2028', '\ufeff', '\uffff', '\n', '"', '😀');
    const text = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 1 })) });
    const property = fc.property(text, (image) => {
      const snapshot = render({}, withImage(image))[SNAPSHOT];
      expect(snapshot.data.runtime).not.to.match(/[^ -~\u00a0-\u{10ffff}]|[\u2028\u2029\ufeff\ufffe\uffff]/u);
      expect(containerIn(builtFrom(snapshot)).image).to.equal(image);
    });
    return fc.assert(property, { seed: 1 });
  });

  it('is what the JobSet is built from, whether the runtime was edited or deleted since', () => {
    const snapshot = render({}, withImage('first'))[SNAPSHOT];
    expect(containerIn(builtFrom(snapshot, [withImage('second')])).image).to.equal('first');
    expect(containerIn(builtFrom(snapshot)).image).to.equal('first');
  });

  it('is read in the block style that Kubeflow Trainer writes', () => {
    const text = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: base
spec:
  template:
    spec:
      replicatedJobs:
      - name: node
        template:
          metadata:
            creationTimestamp: null
          spec:
            template:
              spec:
                containers:
                - args: ["on", "1"]
                  name: node
`;
    const built = builtFrom(stored({ runtime: text }));
    expect(containerIn(built)).to.eql({ name: 'node', args: ['on', '1'] });
    expect(jobIn(built).template.metadata).to.eql({});
  });

  const holding = (changes) => stored({ runtime: JSON.stringify({ ...runtime(), ...changes }) });
  for (const [what, snapshot, message] of [
    ['lacks its key', stored({}), 'has no key'],
    ['does not parse', stored({ runtime: '{secret: [' }), 'does not hold a YAML object'],
    ['holds a list', stored({ runtime: '- a' }), 'does not hold a YAML object'],
    ['names another runtime', holding({ metadata: { name: 'other' } }), 'something other'],
    ['names another kind', holding({ kind: 'TrainingRuntime' }), 'something other'],
    ['names another group', holding({ apiVersion: 'other.org/v1' }), 'something other'],
    ['has a newer format', stored(holding({}).data, { 'coxswain.dev/snapshot-format': '2' }), 'format "2"'],
  ]) {
    it(`stops the build when it ${what}, even though the runtime is there`, () => {
      const build = () => builtFrom(snapshot, [runtime()]);
      expect(build).to.throw(WorkloadError, message).with.property('message').not.contain('secret');
    });
  }

  it('cannot be taken from a TrainingRuntime of another namespace', () => {
    const base = runtime({ kind: 'TrainingRuntime', metadata: { namespace: 'other' } });
    const build = () => render({ runtimeRef: { name: 'base', kind: 'TrainingRuntime' } }, base);
    expect(build).to.throw(WorkloadError, 'does not exist in namespace ns').with.property('retry', true);
  });
});
