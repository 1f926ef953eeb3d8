import { expect } from 'chai';
import { flavorOf } from '../../../src/conformance/admissions.ts';
import { QuotaWitness } from '../../../src/conformance/quota/quota-witness.ts';
import { queuedRelay, sample, templateRequesting } from '../relay.ts';

const RUNS = ['QuotaReserved', 'Admitted'];

const metadataOf = (name, version) => ({ name, uid: name, resourceVersion: String(version) });

/** With quota for two pods of one CPU each. */
function workload(version, conditions, { name = 'w', active = true, count = 2, reclaimed = 0 } = {}) {
  const assignment = { name: 'main', count: 2, flavors: { pods: 'spot' }, resourceUsage: { cpu: '2' } };
  return {
    apiVersion: 'kueue.x-k8s.io/v1beta2',
    kind: 'Workload',
    metadata: metadataOf(name, version),
    spec: { active, podSets: [{ name: 'main', count }] },
    status: {
      conditions: conditions.map((type) => ({ type, status: 'True' })),
      admission: conditions.includes('QuotaReserved') ? { podSetAssignments: [assignment] } : undefined,
      reclaimablePods: [{ name: 'main', count: reclaimed }],
    },
  };
}

function pod(version, name, { cpu = '1000m', pool = 'spot', set = 'main', phase = 'Running' } = {}) {
  const { nodeLabels: nodeSelector, tolerations } = flavorOf(pool);
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...metadataOf(name, version), labels: { 'kueue.x-k8s.io/podset': set } },
    spec: { ...templateRequesting(cpu).spec, nodeSelector, tolerations },
    status: { phase },
  };
}

const added = (object) => ({ type: 'added', object });
const updated = (object, previous?) => ({ type: 'updated', object, previous });
const ended = (version, name) => updated(pod(version, name, { phase: 'Succeeded' }));

function witnessOf(...changes) {
  const witness = new QuotaWitness({ plugin: queuedRelay, workload: sample });
  for (const change of changes) witness.note(change);
  return witness;
}

describe('the witness of quota', () => {
  const admitted = added(workload(9, RUNS));
  const pair = [added(pod(10, 'a')), added(pod(11, 'b'))];
  const pairEndsAt30 = [...pair, ended(30, 'a'), ended(31, 'b')];
  const at20 = (...state) => [admitted, updated(workload(20, ...state))];

  for (const [what, ofWorkloads, ofPods, says] of [
    ['pods that end before the release', [admitted, updated(workload(100, []))], pairEndsAt30],
    ['pods that run on after an eviction', at20([...RUNS, 'Evicted']), pairEndsAt30],
    ['a pod that replaces one that ended', [admitted], [...pair, ended(12, 'a'), added(pod(13, 'c'))]],
    ['a pod with no Workload', [], pair, 'pod a is active while its Workload does not exist'],
    ['a pod before the admission', [added(workload(12, RUNS))], pair, 'its Workload does not exist'],
    ['a pod on a reservation alone', [added(workload(9, ['QuotaReserved']))], pair, 'is not admitted'],
    ['a release before the pods end', at20([]), pairEndsAt30, 'is not admitted'],
    ['a finish before the pods end', at20([...RUNS, 'Finished']), pairEndsAt30, 'has finished'],
    ['a deactivation before the pods end', at20(RUNS, { active: false }), pairEndsAt30, 'is not active'],
    ['a shrink before a pod ends', at20(RUNS, { count: 1 }), pairEndsAt30, 'and quota for 1'],
    ['a reclaim before a pod ends', at20(RUNS, { reclaimed: 1 }), pairEndsAt30, 'and quota for 1'],
    [
      'a deletion before the pods end',
      [admitted, { type: 'deleted', object: workload(20, RUNS) }],
      pairEndsAt30,
      'does not exist',
    ],
    ['a second Workload', at20([], { name: 'x' }), pairEndsAt30, 'it is queued twice, as w and x'],
    ['a pod too many', [admitted], [...pair, added(pod(12, 'c'))], 'has 3 active pods, and quota for 2'],
    ['a larger request', [admitted], [added(pod(10, 'a', { cpu: '1001m' }))], 'requests 1001m of cpu'],
    ['another flavor', [admitted], [added(pod(10, 'a', { pool: 'reserved' }))], 'of its flavor spot'],
    ['a pod of no set', [admitted], [added(pod(10, 'a', { set: 'other' }))], 'names no admitted pod set'],
  ]) {
    it(`${says ? 'objects to' : 'allows'} ${what}, whichever watch is ahead`, () => {
      for (const changes of [ofWorkloads.concat(ofPods), ofPods.concat(ofWorkloads)]) {
        const { violation } = witnessOf(...changes);
        if (says) expect(violation).to.include(says);
        else expect(violation).to.equal(undefined);
      }
    });
  }

  it('knows of an admission from its reply', () => {
    const witness = witnessOf();
    witness.noteOwn(admitted.object);
    for (const change of pair) witness.note(change);
    expect(witness.violation).to.equal(undefined);
  });

  it('objects to a release only once the pods are known to have outlasted it', async () => {
    const witness = witnessOf(...pair, ...at20([]));
    expect(witness.violation).to.equal(undefined);
    await witness.confirm(async () => [ended(15, 'a').object]);
    expect(witness.violation).to.equal(undefined);
    await witness.confirm(async () => pair.map(({ object }) => object));
    expect(witness.violation).to.equal('pod a is active while its Workload is not admitted');
  });

  it('judges, once closed, only what came before', () => {
    const [before, after] = [5, 20].map((version) => {
      const witness = witnessOf(admitted, ...pair);
      witness.close();
      witness.note(added(pod(version, 'c')));
      return witness.violation;
    });
    expect(before).to.equal('pod c is active while its Workload does not exist');
    expect(after).to.equal(undefined);
  });

  it("objects to an edit of the workload's spec or labels, unless the trial made it", () => {
    const stored = { ...sample, metadata: metadataOf('sample', 1) };
    const metadata = metadataOf('sample', 2);
    const violationOf = (change) => witnessOf(updated({ ...stored, metadata, ...change }, stored)).violation;
    expect(violationOf({ status: { active: 1 } })).to.equal(undefined);
    expect(violationOf({ spec: {} })).to.equal('the operator edited spec of Relay sample');
    expect(violationOf({ metadata: { ...metadata, labels: { a: 'b' } } })).to.include('metadata.labels');

    const suspended = { ...stored, metadata, spec: { ...stored.spec, suspend: true } };
    const witness = witnessOf(updated(suspended, stored));
    witness.noteOwn(suspended);
    expect(witness.violation).to.equal(undefined);
  });
});
