import { child, jobs } from '@coxswain/sdk';
import { expect } from 'chai';
import { expectLinear, many } from '../../../sdk/test/support/growth.ts';
import { schemaOf, superLinearFields } from '../../../sdk/test/support/schema-growth.ts';
import { fleetPlugin, fleets, onDemand, onSpot, template } from '../support/fleet.ts';
import { Planning } from '../support/planning.ts';

const RECORD = 'coxswain.dev/record';

/** Plans a creation, a suspension, a resume somewhere else, an adoption and a clean-up. */
function lifeOf(options) {
  return () => {
    const planning = new Planning(options);
    planning.settle();
    planning.edit({ suspend: true }).settle();
    planning.edit({ suspend: false, template: template(onDemand) }).settle();
    for (const { metadata } of planning.children) delete metadata.annotations[RECORD];
    planning.settle();
    planning.cleanup();
  };
}

describe('the work of planning', () => {
  it('is linear in every list and map of a workload', async () => {
    const reaches = ['children', 'pods'];
    const plugin = fleetPlugin({ propagation: { labels: reaches, annotations: reaches } });
    const sample = { metadata: {}, spec: { pods: 1, template: template(onSpot) } };
    const life = (fleet) => lifeOf({ plugin, ...fleet });
    expect(superLinearFields(await schemaOf(fleets), sample, life, { together: true })).to.eql([]);
  });

  for (const [what, edit] of [
    ['runs', {}],
    ['is suspended', { suspend: true }],
    ['shrinks', { pods: 0, jobs: 0 }],
    ['is moved', { template: template(onDemand) }],
  ]) {
    it(`is linear in the children of a workload that ${what}`, () => {
      expectLinear((size) => {
        const planning = new Planning({ spec: { pods: size, jobs: size, template: template(onSpot) } });
        planning.settle();
        return () => planning.edit(edit).plan();
      });
    });
  }

  it('is linear in the pod templates of one child', () => {
    const templates = ({ spec }) =>
      spec.roles.map(({ name }, index) => ({ of: 'pod', name, path: ['spec', 'roles', index, 'template'] }));
    const kind = { ...jobs, templates };
    expectLinear((size) => {
      const children = ({ spec }) => {
        const roles = many(size, (name) => ({ name, template: spec.template }));
        return [child(kind, { name: 'f', build: () => ({ spec: { roles } }) })];
      };
      return lifeOf({
        plugin: fleetPlugin({ owns: [kind], children }),
        spec: { template: template(onSpot) },
      });
    });
  });
});
