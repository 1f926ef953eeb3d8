import { expect } from 'chai';
import { webhookConfigurationsOf } from '../../src/index.ts';
import { buoyPlugin, podGuard } from '../support/buoy.ts';

const plugins = [buoyPlugin('red', { companions: [podGuard] }), buoyPlugin('green')];
const namesOf = (options) => [
  ...new Set(webhookConfigurationsOf({ plugins, ...options }).map(({ metadata }) => metadata.name)),
];

describe('webhook configurations', () => {
  it('call the Service, at the declared path or one derived from the kind', () => {
    const [, validating] = webhookConfigurationsOf({ plugins, name: 'harbour', operatorNamespace: 'ops' });
    const service = { namespace: 'ops', name: 'harbour', port: 443 };
    expect(
      validating.webhooks.map(({ name, clientConfig, rules }) => [name, clientConfig, rules[0].operations]),
    ).to.deep.equal([
      [
        'validate.buoy.red.example.com.coxswain.dev',
        { service: { ...service, path: '/validate-red-example-com-v1-buoy' } },
        ['CREATE', 'UPDATE'],
      ],
      ['vpod.example.com', { service: { ...service, path: '/check-pod' } }, ['CREATE']],
    ]);
  });

  it('call a URL when there is one, and fail closed', () => {
    const [{ webhooks }] = webhookConfigurationsOf({ plugins, webhook: { url: 'https://[::1]:9000' } });
    expect(webhooks[0]).to.deep.include({
      clientConfig: { url: 'https://[::1]:9000/mutate-red-example-com-v1-buoy' },
      failurePolicy: 'Fail',
      sideEffects: 'None',
    });
  });

  it('exist only for plugins whose webhooks are on, whatever their controllers are', () => {
    expect(namesOf({ perPlugin: { red: { webhooks: false }, green: { controller: false } } })).to.deep.equal([
      'coxswain-green',
    ]);
  });

  it('have other names for other namespaces, in whichever order those are given', () => {
    expect(namesOf({ namespaces: ['a', 'b'] })).to.deep.equal(namesOf({ namespaces: ['b', 'a'] }));
    expect(new Set([[], ['a'], ['b']].flatMap((namespaces) => namesOf({ namespaces }))).size).to.equal(6);
  });
});
