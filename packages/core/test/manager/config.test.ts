import { expect } from 'chai';
import { configOf } from '../../src/manager/config.ts';
import { StartupError } from '../../src/base/errors.ts';
import { buoyPlugin, podGuard } from '../support/buoy.ts';

const [red, green] = [buoyPlugin('red'), buoyPlugin('green')];
const config = (options = {}) => configOf({ plugins: [red, green], ...options });

describe("an operator's options", () => {
  const guarded = (name) => buoyPlugin(name, { companions: [podGuard] });
  const mistakes = [
    [{ plugins: [] }, 'plugins: at least one is needed'],
    [{ plugins: [red, red] }, 'the name red is declared twice'],
    [{ plugins: [red, { ...red, name: 'pink' }] }, 'the kind buoys.red.example.com is declared twice'],
    [{ plugins: [guarded('a'), guarded('b')] }, 'the webhook path /check-pod is declared twice'],
    [{ plugins: [{ ...red, contractVersion: 2 }] }, 'plugin red needs version 2 of the plugin contract'],
    [{ plugins: [{ ...red, owns: () => JSON.parse('') }] }, 'plugin red cannot start with its settings'],
    [{ featureGates: { lihgts: true } }, 'unknown feature gate "lihgts"; did you mean "Lights"?'],
    [{ settings: { gren: {} } }, 'settings: unknown plugin "gren"; did you mean "green"?'],
    [{ perPlugin: { constructor: {} } }, 'perPlugin: unknown plugin "constructor"; choose from red, green'],
    [{ settings: { red: { color: 'x' } } }, 'settings.red: unknown setting "color"; did you mean "colour"?'],
    [{ settings: { red: { colour: 7 } } }, 'settings.red.colour: must be a string, not a number'],
    [{ perPlugin: { red: { concurrency: 0 } } }, 'perPlugin.red.concurrency: must be a whole number'],
    [{ namespaces: ['Team_A'] }, 'namespaces: "Team_A" is not a valid name'],
    [{ operatorNamespace: "x' || true" }, 'operatorNamespace: '],
    [{ leaderElection: { renewDeadlineSeconds: 20 } }, 'lease duration (15 s), renew deadline (20 s)'],
    [{ webhook: { url: 'http://127.0.0.1:9443' } }, 'webhook.url: must be https://HOST'],
    [{ webhook: { url: 'https://127.0.0.1:9443/hooks' } }, 'with nothing after it'],
    [{ health: { address: '8081' } }, 'health.address: "8081" is not an address'],
    [{ metrics: { address: ':70000' } }, 'metrics.address: ":70000" is not an address'],
    [{ metrics: { authenticate: true } }, 'metrics.address: is needed for HTTPS'],
    [{ metrics: { address: ':1', authenticate: true, secure: false } }, 'tokens would travel in the clear'],
    [{ tls: { minVersion: 'TLSv1.3', cipherSuites: ['AES128-SHA'] } }, 'cannot be chosen for TLS 1.3'],
    [{ tls: { cipherSuites: ['AES128-SHAA'] } }, 'did you mean "AES128-SHA"?'],
    [{ shutdown: { graceSeconds: NaN } }, 'shutdown.graceSeconds: must be from 0'],
  ];
  for (const [options, message] of mistakes) {
    it(`are refused with: ${message}`, () => {
      expect(() => config(options)).to.throw(StartupError, message);
    });
  }

  it('open no port besides the webhook port unless they name one', () => {
    expect(config()).to.include({ health: undefined, metrics: undefined });
    expect(config({ health: { address: ':1' } }).metrics.address).to.equal(undefined);
  });

  it("listen on a URL's port, and on loopback alone when the URL is", () => {
    const addressOf = (url) => config({ webhook: { url } }).webhook.address;
    expect(addressOf('https://[::1]:9000')).to.deep.equal({ host: '::1', port: 9000 });
    expect(addressOf('https://hooks.example.com')).to.deep.equal({ host: undefined, port: 443 });
  });

  it('give operators that do different work different Leases', () => {
    const shards = [
      {},
      { plugins: [red] },
      { plugins: [green] },
      { namespaces: ['a'] },
      { namespaces: ['b'] },
    ];
    expect(new Set(shards.map((options) => config(options).election.name)).size).to.equal(shards.length);
    expect(config({ plugins: [green, red] }).election.name).to.equal(config().election.name);
  });

  it('keep the Lease of a named operator when its work changes', () => {
    expect(config({ name: 'harbour', plugins: [red], namespaces: ['a'] }).election.name).to.equal('harbour');
  });

  it('take no Lease without a controller, and no certificate without a webhook', () => {
    expect(config({ plugins: [red], perPlugin: { red: { controller: false } } }).election).to.equal(
      undefined,
    );
    expect(config({ plugins: [red], perPlugin: { red: { webhooks: false } } }).needsCertificate).to.equal(
      false,
    );
  });
});
