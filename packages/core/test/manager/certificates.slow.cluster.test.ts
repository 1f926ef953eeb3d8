import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { secrets } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { issueAuthority, issueServing } from '../../src/certificates/issue.ts';
import { certificatesIn } from '../../src/certificates/pem.ts';
import { call } from '../support/http.ts';
import { failureOf, Harbour } from './harbour.ts';

const handshake = (operator, options) => call(`https://127.0.0.1:${operator.ports.webhooks}/`, options);

describe('self-issued certificates in a cluster', () => {
  afterEach(() => Harbour.closeAll());

  it('are shared by replicas that start together, and rotate without a failed call', async () => {
    const harbour = await Harbour.open();
    const replicas = await Promise.all([harbour.start(), harbour.start(), harbour.start()]);
    const first = await harbour.caBundle();
    expect(certificatesIn(first)).to.have.length(1);
    for (const replica of replicas) await handshake(replica, { ca: first });

    const secret = await harbour.client.get(secrets, {
      namespace: harbour.namespace,
      name: 'coxswain-webhook-cert',
    });
    await harbour.client.delete(secrets, secret.metadata, { propagation: 'Background' });
    // Not `eventually`, which would forgive a failed call.
    for (let stillOld = replicas.length; stillOld > 0; await sleep(50)) {
      await harbour.create({}, { dryRun: true });
      const ca = await harbour.caBundle();
      const replies = await Promise.all(replicas.map((replica) => handshake(replica, { ca })));
      stillOld = replies.filter(({ certificate }) =>
        certificate.checkIssued(certificatesIn(first)[0]),
      ).length;
    }
    expect(certificatesIn(await harbour.caBundle())).to.have.length(2);
    expect((await harbour.create({})).spec.colour).to.equal('red');
  });

  it('stop the start, untouched, when the Secret is of a newer format', async () => {
    const harbour = await Harbour.open();
    const metadata = {
      namespace: harbour.namespace,
      name: 'coxswain-webhook-cert',
      annotations: { 'coxswain.dev/keyring-version': '2' },
    };
    await harbour.client.create(secrets, { metadata });
    expect((await failureOf(harbour.launch().done)).message).to.contain(
      'has format 2, and this operator reads 1',
    );
    expect(harbour.cluster.writes({ namespace: harbour.namespace })).to.deep.equal([]);
  });
});

describe('outside certificates', () => {
  let certDir;
  beforeEach(async () => {
    certDir = await mkdtemp(join(tmpdir(), 'coxswain-certs-'));
  });
  afterEach(async () => {
    await Harbour.closeAll();
    await rm(certDir, { recursive: true });
  });

  async function issue() {
    const authority = await issueAuthority(new Date());
    const { cert, key } = await issueServing(authority, ['127.0.0.1'], new Date());
    for (const [name, pem] of Object.entries({ 'ca.crt': authority.cert, 'tls.crt': cert, 'tls.key': key })) {
      await writeFile(join(certDir, name), pem);
    }
    return authority.cert;
  }

  it('are served, reloaded, and kept while their files are broken', async () => {
    const harbour = await Harbour.open();
    const first = await issue();
    const operator = await harbour.start({ webhook: { certDir }, tls: { minVersion: 'TLSv1.3' } });

    await writeFile(join(certDir, 'tls.key'), 'half written');
    await eventually(() => harbour.log.lines.some((line) => line.includes('is not the key of the tls.crt')));
    await handshake(operator, { ca: first });

    const second = await issue();
    await eventually(() => handshake(operator, { ca: second }));
    await eventually(async () => (await harbour.caBundle()) === second + first);
    expect((await failureOf(handshake(operator, { ca: second, maxVersion: 'TLSv1.2' }))).message).to.contain(
      'protocol version',
    );
    expect(harbour.cluster.requests({ namespace: harbour.namespace, resource: 'secrets' })).to.deep.equal([]);
  });

  it('stop the start when a file is missing', async () => {
    const harbour = await Harbour.open();
    expect((await failureOf(harbour.launch({ webhook: { certDir } }).done)).message).to.contain(certDir);
  });
});
