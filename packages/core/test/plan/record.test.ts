import { expect } from 'chai';
import { fleetPlugin, onDemand, onSpot, template } from '../support/fleet.ts';
import { Planning } from '../support/planning.ts';

const RECORD = 'coxswain.dev/record';
const KEYS = '"keys":[[["pod/annotations"],["example.com/spot"]],[["pod/labels"],["tier"]]]';
/** As the first release wrote it for a Job on spot nodes. */
const VERSION_1 = `{"v":1,${KEYS},"placement":"z5q1CvszuMQE","rest":"-WkW6UKd9o6B"}`;
const VERSION_2 = `{"v":2,${KEYS},"placement":"vhAMaFpHR6xc","placed":["D_0kk_8z","RoSGXagT"],"rest":"j9XhvaPyNg72"}`;

function running(placement = onSpot, plugin = undefined) {
  const planning = new Planning({ plugin, spec: { template: template(placement) } });
  planning.settle();
  return [planning, planning.child('f-job-0')];
}

function move(planning, placement) {
  planning.edit({ suspend: true }).settle();
  return planning.edit({ suspend: false, template: template(placement) }).settle();
}

describe("a child's record", () => {
  // Another digest for the same template would restart every pod on an upgrade.
  it('is written in the form that every later release must read', () => {
    expect(running()[1].metadata.annotations[RECORD]).to.equal(VERSION_2);
  });

  it('shows the first release its keys, and none of its digests, while its child is stopped', () => {
    const [planning, job] = running();
    planning.edit({ suspend: true }).settle();
    const { v2, ...shown } = JSON.parse(job.metadata.annotations[RECORD]);
    expect(JSON.stringify(shown)).to.equal(`{"v":1,${KEYS}}`);
    expect(v2).to.have.keys('placement', 'placed', 'rest', 'stop');
    expect(planning.edit({ suspend: false }).settle()).to.eql(['resume f-job-0']);
    expect(job.metadata.annotations[RECORD]).to.equal(VERSION_2);
  });

  it('of version 1 causes no write, and resumes and moves its child in place', () => {
    const [planning, job] = running();
    job.metadata.annotations[RECORD] = VERSION_1;
    expect(planning.settle()).to.eql([]);
    expect(move(planning, onSpot)).to.eql(['resume f-job-0']);
    expect(JSON.parse(job.metadata.annotations[RECORD])).to.deep.include(JSON.parse(VERSION_1));
    expect(move(planning, onDemand)).to.eql(['resume f-job-0']);
    expect(job.spec.template.spec.nodeSelector).to.eql(onDemand.nodeSelector);
  });

  it('has version 1 on a child that is queued in its place, which the first release can then resume', () => {
    const [planning, job] = running(
      onSpot,
      fleetPlugin({ suspension: { field: 'spec.suspend', queuedThroughChild: true } }),
    );
    planning.edit({ suspend: true }).settle();
    expect(JSON.parse(job.metadata.annotations[RECORD])).to.include({ v: 1, paused: 'field' });
  });

  const antiAffinity = (term) => ({
    affinity: {
      podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'zone', ...term }] },
    },
  });
  for (const [edit, before, after, writes] of [
    [
      'namespaceSelector: {} is added',
      antiAffinity({}),
      antiAffinity({ namespaceSelector: {} }),
      ['delete f-job-0', 'create f-job-0'],
    ],
    ['a Go client drops hostNetwork: false', { hostNetwork: false }, {}, ['resume f-job-0']],
  ]) {
    it(`agrees with equalByMeaning when ${edit}`, () => {
      expect(move(running(before)[0], after)).to.eql(writes);
    });
  }
});

describe('what a webhook added to the scheduling fields of a Job', () => {
  const pool = { key: 'pool', operator: 'Exists' };
  const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{}] } };
  function mutated() {
    const [planning, job] = running({ ...onSpot, schedulingGates: [{ name: 'ours' }] });
    const { spec } = job.spec.template;
    spec.nodeSelector.pool = 'tenant';
    spec.tolerations.push(pool);
    spec.schedulingGates.push({ name: 'theirs' });
    spec.affinity = { nodeAffinity };
    return [planning, job, spec];
  }

  it("survives each move, while the earlier admission's goes", () => {
    const [planning, , spec] = mutated();
    move(planning, onDemand);
    expect(spec).to.deep.include({
      nodeSelector: { reserved: 'true', pool: 'tenant' },
      tolerations: [pool],
      schedulingGates: [{ name: 'theirs' }],
      affinity: { nodeAffinity },
    });
    move(planning, onSpot);
    expect(spec).to.deep.include({
      nodeSelector: { spot: 'true', pool: 'tenant' },
      tolerations: [...onSpot.tolerations, pool],
    });
  });

  it('survives an admission that asks for the same', () => {
    const [planning, , spec] = mutated();
    move(planning, { nodeSelector: { pool: 'tenant' }, tolerations: [pool], affinity: { nodeAffinity } });
    move(planning, {});
    expect(spec).to.deep.include({
      nodeSelector: { pool: 'tenant' },
      tolerations: [pool],
      affinity: { nodeAffinity },
    });
  });

  for (const [which, record] of [
    ['a version 1 record', VERSION_1.replace(/,"rest":"[^"]*"/, '')],
    ['no record', undefined],
  ]) {
    it(`goes with the earlier admission's on a child with ${which}, since the two cannot be told apart`, () => {
      const [planning, job, spec] = mutated();
      job.metadata.annotations[RECORD] = record;
      planning.settle();
      move(planning, onDemand);
      expect(spec.nodeSelector).to.eql(onDemand.nodeSelector);
      expect(spec).not.to.have.any.keys('tolerations', 'schedulingGates', 'affinity');
    });
  }
});
