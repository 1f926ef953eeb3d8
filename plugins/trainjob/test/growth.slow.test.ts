import { clone, schema } from '@coxswain/sdk';
import { admissionContext, observe, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { expectLinear, many } from '../../../packages/sdk/test/support/growth.ts';
import { schemaOf, superLinearFields } from '../../../packages/sdk/test/support/schema-growth.ts';
import plugin, { trainingRuntimes, trainJobs } from '../src/index.ts';
import { initializerJob, job, KUEUE, mpiJobs, podPatch } from './support/fixtures.ts';
import { runtime, trainerJob, trainJob } from './support/fixtures.ts';
import { denied, findings, jobSetOf } from './support/table.ts';

const named = (name) => ({ name });
const operator = { namespace: 'system', serviceName: 'operator', caBundle: 'ca' };
const ranBefore = {
  apiVersion: 'jobset.x-k8s.io/v1alpha2',
  kind: 'JobSet',
  metadata: { name: 'tj', ownerReferences: [{ controller: true, uid: 'tj-uid' }] },
  spec: { suspend: true },
};

/** All that the plugin does for one TrainJob: its runtime's admission, its own, an edit, its children and status. */
function lifeOf({ workload, base }) {
  // Each trainer job gets its own copy of the overrides, which has a bound instead.
  for (const { name, template } of base.spec.template.spec.replicatedJobs)
    if (name.startsWith('x')) delete template.metadata;
  const world = { objects: [base], operator, featureGates: { TrainJobStatus: true } };
  const previous = { ...workload, spec: { ...clone(workload.spec), suspend: true, runtimePatches: [] } };
  const creation = admissionContext(plugin, { namespace: 'ns', ...world });
  const update = admissionContext(plugin, { namespace: 'ns', objects: [base, ranBefore], previous });
  const observed = observe(plugin, workload, world);
  return () => [
    ...plugin.companions[0].admission.validate(base, creation),
    ...plugin.admission.validate(workload, creation),
    ...plugin.admission.validate(workload, update),
    renderChildren(plugin, workload, world),
    plugin.decide(workload, observed),
    plugin.status(workload, observed),
  ];
}

describe('the work for a TrainJob', () => {
  const podGroupPolicy = { coscheduling: {}, volcano: {} };
  const pod = { initContainers: [{ name: 'side', restartPolicy: 'Always' }] };
  const jobs = [trainerJob({ pod }), initializerJob('dataset-initializer')];
  const runtimePatches = [podPatch({ containers: [named('node')] }, { manager: KUEUE })];
  let both;
  before(async () => {
    both = schema.partial({ workload: await schemaOf(trainJobs), base: await schemaOf(trainingRuntimes) });
  });

  for (const [what, options, trainer, together] of [
    ['torch', { mlPolicy: { torch: {} } }, {}, false],
    ['torchtune', { mlPolicy: { torch: {} } }, { command: ['tune', 'run'] }, true],
    ['JAX', { mlPolicy: { jax: {} } }, {}, true],
    ['XGBoost', { mlPolicy: { xgboost: {} } }, {}, true],
    ['Flux', { mlPolicy: { flux: {} } }, {}, true],
    ['MPI', { mlPolicy: { mpi: { runLauncherAsNode: true } }, jobs: mpiJobs().reverse() }, {}, true],
    ['an initializer', { jobs: jobs.toReversed() }, {}, true],
  ]) {
    it(`is linear in every list and map, with ${what}`, () => {
      const sample = {
        workload: trainJob({ trainer, runtimePatches }),
        base: runtime({ jobs, podGroupPolicy, ...options }),
      };
      const except = [
        // The schema allows 16, and each may cost as much as the runtime is large.
        'spec.runtimePatches',
        // Items that are made up here would select another policy, or end the build early.
        ...(trainer?.command ? ['trainer.command'] : []),
        'envInjection.targets',
        'containerNames',
      ];
      expect(superLinearFields(both, sample, lifeOf, { except, together })).to.eql([]);
    });
  }

  it('is linear in the containers that a snapshot injects variables into, however often it names them', () => {
    expectLinear((size) => {
      const containers = [{ name: 'main', env: many(size, named) }, ...many(size, named)];
      const targets = many(size, (name) => ({ jobName: 'side', containerNames: ['main', name] }));
      const base = runtime({
        mlPolicy: { torch: { envInjection: { targets } } },
        jobs: [trainerJob(), ...many(size, job), job('side', { pod: { containers } })],
      });
      return lifeOf({ workload: trainJob(), base });
    });
  });

  describe('in the mutating webhook, which runs before the limits of the schema', () => {
    const defaulting = (workload, previous) => () =>
      plugin.admission.defaults(workload, admissionContext(plugin, { previous }));

    it('is linear in every list and map', () => {
      const edit = (previous) => {
        const workload = clone(previous);
        workload.spec.runtimePatches[0].trainingRuntimeSpec.template.metadata = { name: 'edited' };
        return defaulting(workload, previous);
      };
      const sample = trainJob({ runtimePatches });
      expect(superLinearFields(both.properties.workload, sample, edit, { together: true })).to.eql([]);
    });

    it('does not compare a large stored patch with each of many namesakes', () => {
      expectLinear((size) => {
        const labels = Object.fromEntries(many(size, (key) => [key, 'x']));
        const stored = trainJob({ runtimePatches: [podPatch({}, { metadata: { labels } })] });
        return defaulting(trainJob({ runtimePatches: many(size, () => podPatch({})) }), stored);
      });
    });

    it('does not compare a large stored job with each of many namesakes', () => {
      expectLinear((size) => {
        const withGroups = (count) =>
          podPatch({ securityContext: Object.fromEntries(many(count, (key) => [key, 1])) });
        const patch = withGroups(1);
        const { spec } = patch.trainingRuntimeSpec.template;
        spec.replicatedJobs = many(size, () => clone(spec.replicatedJobs[0]));
        return defaulting(
          trainJob({ runtimePatches: [patch] }),
          trainJob({ runtimePatches: [withGroups(size)] }),
        );
      });
    });
  });

  for (const [field, ancestor, name, spec] of [
    ['spec.trainer', 'trainer', 'node', (env) => ({ trainer: { env } })],
    [
      'spec.initializer.model',
      'model-initializer',
      'model-initializer',
      (env) => ({ initializer: { model: { env } } }),
    ],
  ]) {
    it(`stops before it copies ${field} into more jobs than a JobSet can hold`, () => {
      const large = spec([{ name: 'LARGE', value: 'x'.repeat(100_000) }]);
      const jobsOf = (count) =>
        runtime({ jobs: many(count, (each) => job(each, { ancestor, container: { name } })) });
      expect(jobSetOf(large, jobsOf(10)).spec.replicatedJobs).to.have.length(10);
      expect(() => jobSetOf(large, jobsOf(40))).to.throw(`${field} is too large`);
      expect(() => denied(large, jobsOf(40))).to.throw(`${field} is too large`);
    });
  }

  it('builds nothing from a name that is repeated many times and can be no host name', () => {
    const name = 'x'.repeat(254);
    expect(() => jobSetOf({}, runtime({ jobs: [job(name)] }))).to.throw('replicatedJobs[0].name is too long');
    expect(() => jobSetOf({}, runtime({ jobSet: { network: { subdomain: name } } }))).to.throw(
      'subdomain is too long',
    );
  });

  it('asks the API server for a bounded number of priority classes', () => {
    const classy = many(500, (name) => job(name, { pod: { priorityClassName: name } }));
    let lookups = 0;
    const onLookup = ({ kind }) => (lookups += kind.kind === 'PriorityClass' ? 1 : 0);
    findings(trainJob(), { objects: [runtime({ podGroupPolicy, jobs: classy })], onLookup });
    expect(lookups).to.be.within(1, 32);
  });

  it('takes more claim templates than a function takes arguments', () => {
    const volumeClaimPolicies = [{ templates: many(200_000, () => ({})) }];
    expect(denied({}, runtime({ jobSet: { volumeClaimPolicies } }))).to.eql([]);
  });
});
