import { statefulSets, withConditions } from '@coxswain/sdk';
import { expect } from 'chai';
import { promisesFor } from '../../src/conformance/applicable.ts';
import { Rig } from '../../src/conformance/rig.ts';
import { subjectOf } from '../../src/conformance/subject.ts';
import { kiosk, kioskSample, openKiosk } from './kiosk.ts';

const withChildren = (change) => ({
  children: (workload, observed) =>
    kiosk.children(workload, observed).map((child) => ({ ...child, ...change(child, workload, observed) })),
});

const withPodSpec = (more) =>
  withChildren(({ build }) => ({
    build() {
      const { spec } = build();
      return { spec: { ...spec, template: { ...spec.template, spec: { ...spec.template.spec, ...more } } } };
    },
  }));

const withLifecycles = (change) => ({
  owns: kiosk.owns.map((kind) => ({ ...kind, lifecycle: change(kind.lifecycle) })),
});

const withStatus = (more) => ({
  status: (workload, observed) => ({ ...kiosk.status(workload, observed), ...more(workload, observed) }),
});

const CASES = [
  {
    promise: 'Quiet',
    flaw: 'a typo in a child',
    changes: withPodSpec({ nodeSelecter: { pool: 'a' } }),
    says: /dropped a field from a create of deployments\/sample-front: "unknown field "spec.template.spec.nodeSelecter"/,
  },
  {
    promise: 'Hands off',
    flaw: 'child kinds that take every edit at once',
    changes: withLifecycles((lifecycle) => ({ ...lifecycle, isDisrupted: () => true })),
    says: /Deployment sample-front and StatefulSet sample-back took the edit at the same time/,
  },
  {
    promise: 'Hands off',
    flaw: 'a plugin with no suspension that replaces a child to edit it',
    base: openKiosk,
    changes: withChildren(({ kind, name }, { spec }, observed) => {
      const stored = kind === statefulSets ? observed.child(kind, name) : undefined;
      const isEdited = (template) => template.metadata?.annotations?.['user.conformance.test/rolled'];
      return { outdated: stored && isEdited(stored.spec.template) !== isEdited(spec.template) };
    }),
    says: /an edit deleted StatefulSet sample-back|and StatefulSet sample-back took the edit at the same time/,
  },
  {
    promise: 'Suspend wins',
    flaw: 'Deployments and StatefulSets with no lifecycle',
    changes: {
      ...withLifecycles(() => undefined),
      ...withChildren((_child, _workload, { suspended }) => ({ held: suspended })),
    },
    says: /Pod sample-\S+ has not stopped\nTrial: a suspend while/,
  },
  {
    promise: 'Hands off',
    flaw: 'a plugin that does not declare its templates, and so rolls a readmission',
    changes: { suspension: { field: 'spec.suspend' } },
    says: /Kiosk sample has no Normal Event with the reason PlacementChanged/,
  },
  {
    promise: 'True status',
    flaw: 'a count of ready replicas that never falls',
    base: openKiosk,
    changes: withStatus(({ status }, observed) => ({
      readyReplicas: Math.max(status?.readyReplicas ?? 0, kiosk.status({}, observed).readyReplicas),
    })),
    says: /status.readyReplicas is 3 although no pod runs/,
  },
  {
    promise: 'Keeps running',
    flaw: 'a service that fails when it loses its pods',
    changes: withStatus(({ status }, observed) => {
      const isLost = status !== undefined && observed.children(statefulSets).length === 0;
      const failed = { type: 'Failed', status: isLost, reason: 'Lost', message: '' };
      return { conditions: withConditions(status?.conditions, [failed], observed.now) };
    }),
    says: /it has the outcome Failed \(Lost\), although the option neverFinishes is set/,
  },
  {
    promise: 'Final is final',
    flaw: 'a kind that never finishes, whose author does not say so',
    neverFinishes: false,
    endsWith: (pod) => pod.metadata.name === 'none',
    says: /Kiosk sample has not finished/,
  },
];

describe('the conformance suite, given a broken service', function () {
  this.timeout(0);
  const failures = new Map();
  let rig;

  before(async () => {
    rig = await Rig.start(subjectOf({ plugin: kiosk, sample: kioskSample }));
    for (const broken of CASES) {
      const { promise, base = kiosk, changes, neverFinishes = true, endsWith } = broken;
      const subject = subjectOf({
        plugin: { ...base, ...changes },
        sample: kioskSample,
        queuedTemplates: ({ spec }) => [spec.template],
        neverFinishes,
        endsWith,
      });
      const setting = { rig, subject, depth: 'full', seed: 1, patienceMs: 15_000 };
      failures.set(
        broken,
        promisesFor(subject)
          .checks[promise](setting)
          .then(
            () => 'nothing was caught',
            (error) => error.message,
          ),
      );
    }
  });
  after(() => rig?.stop());

  for (const broken of CASES) {
    it(`fails "${broken.promise}" for ${broken.flaw}`, async () => {
      const message = await failures.get(broken);
      expect(broken.says.test(message), message).to.equal(true);
    });
  }
});
