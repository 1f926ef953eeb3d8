import { configMaps, deployments, jobs, pods, statefulSets } from '@coxswain/sdk';
import { expect } from 'chai';
import { activate } from '../../src/plugin/active-plugin.ts';
import { checkDeclaration } from '../../src/plugin/check-declaration.ts';
import { unstoppableChildWarnings } from '../../src/plugin/unstoppable-children.ts';
import { fleetPlugin } from '../support/fleet.ts';

const kindOf = (group, kind) => ({ group, version: 'v1', kind, plural: `${kind.toLowerCase()}s` });
const warningsOf = (overrides) => unstoppableChildWarnings(activate(fleetPlugin(overrides)));

describe('a child kind with no lifecycle', () => {
  for (const [kind, fix] of [
    [kindOf('apps', 'Deployment'), 'own deployments from'],
    [kindOf('apps', 'StatefulSet'), 'own statefulSets from'],
    [kindOf('apps', 'DaemonSet'), "{ type: 'recreate' }"],
    [kindOf('apps', 'ReplicaSet'), 'own deployments from'],
    [kindOf('batch', 'Job'), 'own jobs from'],
    [kindOf('batch', 'CronJob'), "{ type: 'recreate' }"],
    [kindOf('', 'Pod'), 'own pods from'],
    [{ ...kindOf('example.com', 'Cluster'), templates: () => [] }, 'give the kind a lifecycle'],
  ]) {
    it(`loads with a warning if it is a ${kind.kind}`, () => {
      const owns = [configMaps, kind];
      checkDeclaration(fleetPlugin({ owns }));
      expect(warningsOf({ owns })).to.have.length(1);
      expect(warningsOf({ owns })[0])
        .to.include(`plugin fleet: owns[1]: ${kind.kind} has no lifecycle`)
        .and.include(fix);
    });
  }

  it('gets none if it runs no pod, or if nothing can suspend the workload', () => {
    expect(
      warningsOf({ owns: [configMaps, pods, jobs, deployments, statefulSets, kindOf('example.com', 'Job')] }),
    ).to.eql([]);
    expect(warningsOf({ owns: [kindOf('apps', 'Deployment')], suspension: undefined })).to.eql([]);
  });
});

describe('a scale lifecycle', () => {
  const declaring = (lifecycle) => () =>
    checkDeclaration(fleetPlugin({ owns: [{ ...deployments, lifecycle }] }));

  it('is refused without what a roll needs', () => {
    expect(declaring({ type: 'scale', field: 'spec.replicas' })).to.throw(
      'owns[0].lifecycle: must be an object with a field, an isIdle and an isRolledOut',
    );
    expect(declaring({ ...deployments.lifecycle, immutable: 'spec.selector' })).to.throw(
      'owns[0].lifecycle.immutable: must be a list',
    );
  });
});
