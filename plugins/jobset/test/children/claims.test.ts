import plugin from '@coxswain/plugin-jobset';
import { renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { entry, faults, jobSet, key } from '../support/fixtures.ts';

const TEMPLATE = 'spec.volumeClaimPolicies[0].templates[0]';
const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const mounting = (...names) => [
  { name: 'c', volumeMounts: names.map((name) => ({ name, mountPath: `/${name}` })) },
];
const policy = (whenDeleted, ...names) => ({
  retentionPolicy: { whenDeleted },
  templates: names.map((name) => ({ metadata: { name }, spec })),
});
const claiming = (name, whenDeleted = 'Delete', pod = {}) =>
  jobSet([entry('a', 1, { pod: { containers: mounting(name), ...pod } })], {
    volumeClaimPolicies: [policy(whenDeleted, name)],
  });
const existing = (changes = {}) => ({
  objects: [
    {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { name: 'data-js' },
      spec: { ...spec, ...changes },
    },
  ],
});

describe('volume claim policies', () => {
  const badName = `Invalid ${TEMPLATE}.metadata.name`;
  const bound = {
    volumeName: 'pv-1',
    volumeMode: 'Filesystem',
    resources: { requests: { storage: '1024Mi' } },
  };
  for (const [name, workload, world, ...expected] of [
    ['accept a claim name of 63 characters', claiming('x'.repeat(60)), {}],
    ['refuse one of 64', claiming('x'.repeat(61)), {}, badName],
    ['refuse a malformed name', claiming('Data'), {}, badName],
    [
      'refuse a claim that nothing mounts',
      claiming('data', 'Delete', { containers: mounting() }),
      {},
      badName,
    ],
    [
      'accept a claim that only an init container mounts',
      claiming('data', 'Delete', { containers: mounting(), initContainers: mounting('data') }),
      {},
    ],
    [
      'refuse a volume of the same name',
      claiming('data', 'Delete', { volumes: [{ name: 'data' }] }),
      {},
      'Invalid spec.replicatedJobs[0].template.spec.template.spec.volumes[0].name',
    ],
    [
      'refuse one name in two policies',
      jobSet(claiming('data').spec.replicatedJobs, {
        volumeClaimPolicies: [policy('Delete', 'data'), policy('Retain', 'data')],
      }),
      {},
      'Duplicate spec.volumeClaimPolicies[1].templates[0].metadata.name',
    ],
    ['accept a volume of another name', claiming('data', 'Delete', { volumes: [{ name: 'own' }] }), {}],
    ['reuse a retained claim that has since been bound', claiming('data', 'Retain'), existing(bound)],
    [
      'refuse to reuse a claim under Delete',
      claiming('data'),
      existing(),
      'Invalid spec.volumeClaimPolicies[0].retentionPolicy.whenDeleted',
    ],
    [
      'refuse to reuse a claim of another size',
      claiming('data', 'Retain'),
      existing({ resources: { requests: { storage: '2Gi' } } }),
      `Invalid ${TEMPLATE}.spec`,
    ],
    [
      'refuse to reuse a claim with other access',
      claiming('data', 'Retain'),
      existing({ accessModes: ['ReadOnlyMany'] }),
      `Invalid ${TEMPLATE}.spec`,
    ],
  ]) {
    it(name, () => expect(faults(workload, world)).to.deep.equal(expected));
  }

  const workload = jobSet(
    [
      entry('a', 1, {
        pod: { containers: mounting('kept'), initContainers: mounting('two'), volumes: [{ name: 'own' }] },
      }),
      entry('b'),
    ],
    { suspend: true, volumeClaimPolicies: [policy('Delete', 'one', 'two'), policy('Retain', 'kept')] },
  );
  Object.assign(workload.spec.volumeClaimPolicies[0].templates[0].metadata, {
    labels: { a: 'b' },
    annotations: { c: 'd' },
  });
  const rendered = (kind): any[] => renderChildren(plugin, workload).filter((child) => child.kind === kind);

  it('give one claim for each template, owned unless it is retained', () => {
    const claims = rendered('PersistentVolumeClaim');
    expect(claims.map(({ metadata }) => [metadata.name, metadata.ownerReferences?.[0].uid])).to.deep.equal([
      ['one-js', 'js-uid'],
      ['two-js', 'js-uid'],
      ['kept-js', undefined],
    ]);
    expect(claims[0].spec).to.deep.equal(spec);
    expect(claims[0].metadata.labels).to.include({ a: 'b', [key('jobset-name')]: 'js' });
    expect(claims[0].metadata.annotations).to.include({ c: 'd' });
  });

  it('add volumes, in their order, only to the Jobs that mount them', () => {
    const volume = (name) => ({ name, persistentVolumeClaim: { claimName: `${name}-js` } });
    expect(rendered('Job').map((job) => job.spec.template.spec.volumes)).to.deep.equal([
      [{ name: 'own' }, volume('two'), volume('kept')],
      undefined,
    ]);
  });

  it('come after the Service and before any Job', () => {
    const kinds = new Set(renderChildren(plugin, workload).map(({ kind }) => kind));
    expect([...kinds]).to.deep.equal(['Service', 'PersistentVolumeClaim', 'Job']);
  });
});
