import { expect } from 'chai';
import { processPermissionsOf } from '../../src/index.ts';
import { buoyPlugin } from '../support/buoy.ts';

const rulesFor = (options) =>
  processPermissionsOf({ plugins: [buoyPlugin()], operatorNamespace: 'ops', ...options }).map(
    ({ verbs, resources, resourceNames, namespace }) =>
      [verbs, resources, resourceNames, namespace && `in ${namespace}`].filter(Boolean).join(' '),
  );

describe('the permissions of the process', () => {
  it('name each object that an installed operator may change', () => {
    expect(rulesFor({ name: 'harbour', webhook: { manage: 'caBundle' } })).to.deep.equal([
      'create leases in ops',
      'get,update leases harbour in ops',
      'create secrets in ops',
      'get,list,watch,update secrets harbour-webhook-cert in ops',
      'list,watch mutatingwebhookconfigurations',
      'get,update mutatingwebhookconfigurations harbour-buoy',
      'list,watch validatingwebhookconfigurations',
      'get,update validatingwebhookconfigurations harbour-buoy',
    ]);
  });

  it('let it watch the pods of a replaced operator, if the plugin looks for them', () => {
    const replaces = {
      name: 'it',
      version: 'v1',
      lease: 'old',
      image: 'old',
      pods: { labelSelector: 'app' },
    };
    const options = { leaderElection: false, webhook: { manage: 'none', certDir: '/certs' } };
    expect(rulesFor({ ...options, plugins: [{ ...buoyPlugin(), replaces }] })).to.deep.equal([
      'list,watch leases old',
      'list,watch pods',
    ]);
  });

  it('are none without an election when something else sees to certificates', () => {
    expect(rulesFor({ leaderElection: false, webhook: { manage: 'none', certDir: '/certs' } })).to.deep.equal(
      [],
    );
  });

  it('include reviews only when metrics ask for credentials', () => {
    const bare = { leaderElection: false, perPlugin: { buoy: { webhooks: false } } };
    expect(rulesFor(bare)).to.deep.equal([]);
    expect(
      rulesFor({ ...bare, metrics: { address: ':8443', authenticate: true, certDir: '/certs' } }),
    ).to.deep.equal(['create tokenreviews', 'create subjectaccessreviews']);
  });
});
