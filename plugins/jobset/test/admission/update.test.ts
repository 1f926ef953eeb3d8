import { clone, setPath } from '@coxswain/sdk';
import { expect } from 'chai';
import { condition, entry, faults, findings, jobSet } from '../support/fixtures.ts';

const JOB = 'replicatedJobs.0.template.spec';
const POD = `${JOB}.template`;
const FROZEN = ['Invalid spec.replicatedJobs'];
const FINISHED = { status: { conditions: [condition('Completed', 'True')] } };

const containers = [{ name: 'main', image: 'busybox', resources: { limits: { cpu: '1000m' } } }];
const stored = (spec = {}, metadata = {}) =>
  jobSet(
    [entry('a', 2, { job: { parallelism: 2, completions: 2 }, pod: { containers } }), entry('b')],
    spec,
    metadata,
  );

/** `edits` holds dotted paths below `spec`. */
function edited(previous, edits) {
  const next = clone(previous);
  for (const [path, value] of Object.entries(edits)) setPath(next.spec, path.split('.'), value);
  return next;
}

const faultsOf = (previous, edits, gates = {}) => faults(edited(previous, edits), { previous, gates });

describe('updating a JobSet', () => {
  const scheduling = {
    'metadata.labels': [{ a: '1' }, { a: '2' }],
    'metadata.annotations': [{ a: '1' }, { b: '1' }],
    'spec.nodeSelector': [{ pool: 'spot' }, { pool: 'on-demand' }],
    'spec.tolerations': [[{ key: 'a' }], [{ key: 'b' }]],
    'spec.schedulingGates': [[{ name: 'a' }], [{ name: 'b' }]],
  };
  for (const [was, is] of [
    [true, true],
    [true, false],
    [undefined, true],
    [undefined, false],
  ]) {
    const allowed = was || is;
    it(`${allowed ? 'accepts' : 'refuses'} new scheduling fields as suspend goes from ${was} to ${is}`, () => {
      for (const [field, [first, second]] of Object.entries(scheduling)) {
        for (const [from, to] of [
          [undefined, first],
          [first, second],
          [first, undefined],
        ]) {
          const previous = edited(stored({ suspend: was }), { [`${POD}.${field}`]: from });
          expect(faultsOf(previous, { suspend: is, [`${POD}.${field}`]: to }), field).to.deep.equal(
            allowed ? [] : FROZEN,
          );
        }
      }
    });
  }

  for (const [what, edits] of Object.entries({
    replicas: { 'replicatedJobs.0.replicas': 3 },
    'a group': { 'replicatedJobs.0.groupName': 'other' },
    'a dependency': { 'replicatedJobs.1.dependsOn': [{ name: 'a', status: 'Ready' }] },
    "the Job template's labels": { 'replicatedJobs.0.template.metadata.labels': { a: 'b' } },
    'an affinity': { [`${POD}.spec.affinity.nodeAffinity`]: {} },
    'an image': { [`${POD}.spec.containers.0.image`]: 'other' },
    resources: { [`${POD}.spec.containers.0.resources.limits.cpu`]: '2' },
    'an optional number, from absent to 0': { [`${JOB}.backoffLimit`]: 0 },
    'parallelism, without the gate': { [`${JOB}.parallelism`]: 3, [`${JOB}.completions`]: 3 },
    'the order of entries': { replicatedJobs: stored().spec.replicatedJobs.toReversed() },
    'the set of entries': { replicatedJobs: stored().spec.replicatedJobs.slice(1) },
  })) {
    it(`refuses a change of ${what}, even while suspended`, () => {
      expect(faultsOf(stored({ suspend: true }), edits)).to.deep.equal(FROZEN);
    });
  }

  it("uses Kubernetes' wording, and names the field that changed", () => {
    const previous = stored();
    const [{ message }] = findings(edited(previous, { [`${POD}.spec.containers.0.image`]: 'other' }), {
      previous,
    });
    expect(message).to.include('field is immutable').and.include('containers[0].image');
  });

  it('accepts what a Go client rewrites', () => {
    const rewritten = {
      [`${POD}.spec.containers.0.resources.limits.cpu`]: '1',
      [`${POD}.spec.containers.0.env`]: [],
      [`${POD}.spec.hostNetwork`]: false,
      [`${POD}.metadata`]: { creationTimestamp: null },
      'replicatedJobs.1.template.spec.template.spec.containers.0.resources': {},
      'replicatedJobs.0.template.metadata': {},
      volumeClaimPolicies: [],
    };
    expect(faultsOf(stored(), rewritten)).to.deep.equal([]);
  });

  it('refuses to add, change or remove the manager', () => {
    for (const [from, to] of [
      [undefined, 'a.io/x'],
      ['a.io/x', 'a.io/y'],
      ['a.io/x', undefined],
    ]) {
      expect(faultsOf(stored({ managedBy: from }), { managedBy: to })).to.deep.equal([
        'Invalid spec.managedBy',
      ]);
    }
  });

  for (const name of ['network', 'successPolicy', 'failurePolicy', 'startupPolicy', 'volumeClaimPolicies']) {
    it(`refuses to add or remove ${name} whole`, () => {
      const full = stored({ failurePolicy: {}, volumeClaimPolicies: [{ templates: [] }] });
      const lacking = edited(full, { [name]: undefined });
      expect(faults(lacking, { previous: full })).to.deep.equal([`Invalid spec.${name}`]);
      expect(faults(full, { previous: lacking })).to.deep.equal([`Invalid spec.${name}`]);
    });
  }

  it('accepts suspend, a time to live and a coordinator once finished', () => {
    const edits = { suspend: true, ttlSecondsAfterFinished: 5, coordinator: { replicatedJob: 'a' } };
    expect(faultsOf(stored({}, FINISHED), edits)).to.deep.equal([]);
  });

  it('checks the coordinator when it changes, and repeats no other check', () => {
    const previous = stored({
      coordinator: { replicatedJob: 'a', jobIndex: 0, podIndex: 9 },
      managedBy: 'no-domain',
    });
    expect(faultsOf(previous, { suspend: true, 'coordinator.jobIndex': undefined })).to.deep.equal([]);
    expect(faultsOf(previous, { 'coordinator.podIndex': 8 })).to.deep.equal([
      'Invalid spec.coordinator.podIndex',
    ]);
  });

  describe('with elastic scaling', () => {
    const field = 'spec.replicatedJobs[0]';
    const spec = `${field}.template.spec`;
    const to = (parallelism, completions) => ({
      [`${JOB}.parallelism`]: parallelism,
      [`${JOB}.completions`]: completions,
    });
    it("refuses in upstream's words, which clients compare", () => {
      const messagesOf = (previous, edits) =>
        findings(edited(previous, edits), { previous, gates: { ElasticJobSet: true } }).map(
          ({ message }) => message,
        );
      expect(messagesOf(stored(), to(4, 2))).to.deep.equal([
        'completions must be equal to parallelism for Elastic Indexed Jobs',
      ]);
      expect(messagesOf(stored(), to(0, 0))).to.deep.equal([
        'parallelism must be >= 1',
        'completions must be >= 1',
      ]);
      expect(messagesOf(stored({}, FINISHED), to(4, 4))).to.deep.equal([
        'Cannot mutate parallelism or completions when JobSet is in a terminal state (Completed or Failed)',
      ]);
    });

    for (const [name, previous, edits, ...expected] of [
      ['accepts a new size while running', stored(), to(4, 4)],
      ['accepts a new size while suspended', stored({ suspend: true }), to(1, 1)],
      ['refuses unequal values', stored(), to(4, 2), `Invalid ${spec}.completions`],
      ['refuses zero', stored(), to(0, 0), `Invalid ${spec}.parallelism`, `Invalid ${spec}.completions`],
      ['refuses to unset a value', stored(), to(2, undefined), `Required ${spec}.completions`],
      ['refuses a new size once finished', stored({}, FINISHED), to(4, 4), `Forbidden ${spec}`],
      [
        'refuses a new size without indexes',
        edited(stored(), { [`${JOB}.completionMode`]: 'NonIndexed' }),
        to(4, 4),
        ...FROZEN,
      ],
      ['still refuses new replicas', stored(), { 'replicatedJobs.0.replicas': 3 }, ...FROZEN],
      [
        'refuses a size that makes pod names too long',
        stored({}, { name: 'x'.repeat(51) }),
        to(11, 11),
        `Invalid ${field}.name`,
      ],
      ['refuses more pods than an int32 holds', stored(), to(2 ** 30, 2 ** 30), `Invalid ${field}.replicas`],
      [
        'refuses to scale the coordinator away',
        stored({ coordinator: { replicatedJob: 'a', podIndex: 1 } }),
        to(1, 1),
        'Invalid spec.coordinator.podIndex',
      ],
    ]) {
      it(name, () => expect(faultsOf(previous, edits, { ElasticJobSet: true })).to.deep.equal(expected));
    }
  });
});
