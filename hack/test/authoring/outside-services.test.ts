import { once } from 'node:events';
import { createServer } from 'node:http';
import { checkDeclaration } from '@coxswain/core/internal';
import { observe } from '@coxswain/testkit';
import { expect } from 'chai';
import { callsOf, finalizeCallOf } from '../../../packages/core/src/plugin/calls.ts';
import { samplesOf } from '../support/samples.ts';

const LEDGER = 'https://ledger.example.com';

describe('the Budget of the page on outside services', () => {
  const { sampleWith } = samplesOf('docs/plugins/outside-services.md');
  const budget = { metadata: { name: 'b', namespace: 'team', uid: 'u1' }, spec: {} };
  const opened = { ...budget, status: { account: 'u1-open' } };
  let plugin, accounts, isDown;

  const ledger = createServer(({ method, url }, response) => {
    const account = url.slice(1);
    if (isDown) return void response.writeHead(503).end();
    if (method === 'PUT') accounts.add(account);
    if (!accounts.has(account)) return void response.writeHead(404).end();
    if (method === 'DELETE') accounts.delete(account);
    response.end('5');
  });

  const dueFor = (workload) => callsOf(plugin, workload, observe(plugin, workload));
  const run = (call) => call.run({ signal: AbortSignal.timeout(call.timeoutMs) });
  const finalize = (workload) => run(finalizeCallOf(plugin, workload));

  before(async () => {
    await once(ledger.listen(0, '127.0.0.1'), 'listening');
    const sample = await sampleWith('Budget', (text) => {
      expect(text).to.include(LEDGER);
      return text.replaceAll(LEDGER, `http://127.0.0.1:${ledger.address().port}`);
    });
    plugin = sample.default;
    checkDeclaration(plugin);
  });

  beforeEach(() => {
    accounts = new Set();
    isDown = false;
  });

  after(() => void ledger.close());

  it('opens one account, however often its action runs', async () => {
    const calls = dueFor(budget);
    expect(calls.map(({ title }) => title)).to.eql(['action open']);
    expect([await run(calls[0]), await run(calls[0])]).to.eql([opened.status, opened.status]);
    expect([...accounts]).to.eql(['u1-open']);
  });

  it('copies the balance into status, and leaves it alone while there is no result', async () => {
    accounts.add('u1-open');
    const calls = dueFor(opened);
    expect(calls.map(({ title }) => title)).to.eql(['probe balance']);
    const probes = { balance: { 'u1-open': { value: await run(calls[0]) } } };
    expect(plugin.status(opened, observe(plugin, opened, { probes }))).to.eql({ balance: '5' });
    expect(plugin.status(opened, observe(plugin, opened))).to.eql({});
  });

  it('closes an account that never reached its status', async () => {
    await run(dueFor(budget)[0]);
    await finalize(budget);
    expect([...accounts]).to.eql([]);
  });

  it('is finalized when there is no account to close', () => finalize(budget));

  it('is not finalized while the ledger is down', async () => {
    isDown = true;
    expect(await finalize(opened).catch(({ message }) => message)).to.include('503');
  });
});
