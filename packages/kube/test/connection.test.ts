import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import type { TLSSocket } from 'node:tls';
import { expect } from 'chai';
import { stringify } from 'yaml';
import { ConnectionError, type ConnectionOptions, loadConnection } from '../src/index.ts';
import { selfSigned } from './support/certificate.ts';
import { afterTest, cleanUp, failureOf, VirtualClock } from './support/helpers.ts';
import { scriptedServer, serverCertificate } from './support/scripted-server.ts';

describe('loading a connection', () => {
  let home: string;
  let clock: VirtualClock;
  let server: Awaited<ReturnType<typeof scriptedServer>>;

  function file(name: string, content: string) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), content);
    return join(home, name);
  }
  const config = (user = {}, cluster = {}, top = {}) =>
    stringify({
      'current-context': 'main',
      contexts: [{ name: 'main', context: { cluster: 'c', user: 'u', namespace: 'team' } }],
      clusters: [
        { name: 'c', cluster: { server: server.url, 'certificate-authority': 'ca.crt', ...cluster } },
      ],
      users: [{ name: 'u', user }],
      ...top,
    });
  const load = (options: ConnectionOptions, env = {}) =>
    loadConnection(options, { env, home, serviceAccountDirectory: home, clock });
  const clientFor = async (text: string) =>
    server.client({}, await load({ kubeconfig: file('config', text) }));
  const inPod = () =>
    load({}, { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: new URL(server.url).port });

  beforeEach(async () => {
    home = mkdtempSync(join(tmpdir(), 'coxswain-connection-'));
    afterTest(() => rmSync(home, { recursive: true }));
    clock = new VirtualClock();
    file('ca.crt', serverCertificate.cert);
    server = await scriptedServer('HTTP/2', { requestCert: true, rejectUnauthorized: false });
    server.answerAll(({ request, response }) =>
      response.end(JSON.stringify(request.headers.authorization ?? '')),
    );
  });
  afterEach(cleanUp);

  it('follows a kubeconfig: relative files, a token, impersonation and a path in the address', async () => {
    const client = await clientFor(
      config({ token: 'abc', as: 'jo' }, { server: `${server.url}/clusters/x/` }),
    );
    expect(await client.request({ path: '/version' })).to.equal('Bearer abc');
    const { path, request } = await server.next();
    expect(path).to.equal('/clusters/x/version');
    expect(request.headers['impersonate-user']).to.equal('jo');
  });

  it('merges the files of KUBECONFIG, where the first definition wins, and takes overrides', async () => {
    const contexts = [
      { name: 'main', context: { cluster: 'c', user: 'u', namespace: 'first' } },
      { name: 'bare', context: { cluster: 'c' } },
    ];
    const files = [file('first', stringify({ contexts })), join(home, 'absent'), file('second', config())];
    const env = { KUBECONFIG: files.join(delimiter) };
    expect(await load({}, env)).to.include({ server: server.url, namespace: 'first' });
    expect(await load({ context: 'bare', server: `${server.url}/other` }, env)).to.include({
      server: `${server.url}/other`,
      namespace: 'default',
    });
  });

  it('uses the kubeconfig in the home directory when nothing else is named', async () => {
    file('.kube/config', config({}, { 'certificate-authority': '../ca.crt' }));
    expect(await load({})).to.include({ server: server.url, namespace: 'team' });
  });

  const faults: [string, () => ConnectionOptions, RegExp][] = [
    ['no configuration at all', () => ({}), /^no kubeconfig/],
    ['a missing file', () => ({ kubeconfig: join(home, 'absent') }), /absent: no such file/],
    ['a directory', () => ({ kubeconfig: home }), /EISDIR/],
    ['an empty file', () => ({ kubeconfig: file('k', '') }), /expected a mapping/],
    ['broken YAML', () => ({ kubeconfig: file('k', 'a: 1\ntoken: hunter2: [') }), /not valid YAML at line 2/],
    ['an unknown context', () => ({ kubeconfig: file('k', config()), context: 'x' }), /no context named "x"/],
    [
      'no current context',
      () => ({ kubeconfig: file('k', config({}, {}, { 'current-context': '' })) }),
      /not set/,
    ],
    [
      'an unknown user',
      () => ({ kubeconfig: file('k', config({}, {}, { users: [] })) }),
      /no user named "u"/,
    ],
    [
      'a bad address',
      () => ({ kubeconfig: file('k', config({}, { server: 'host:1' })) }),
      /not an http\(s\) URL/,
    ],
    [
      'a missing key file',
      () => ({ kubeconfig: file('k', config({ 'client-key': 'gone.key' })) }),
      /gone\.key/,
    ],
    [
      'a token of two lines',
      () => ({ kubeconfig: file('k', config({ token: 'hunter2\nx' })) }),
      /not printable/,
    ],
  ];
  for (const [what, options, message] of faults) {
    it(`says in one line what is wrong with ${what}`, async () => {
      const error = await failureOf(load(options()));
      expect(error).to.be.instanceOf(ConnectionError);
      expect(error.message)
        .to.match(message)
        .and.not.match(/\n|hunter2/);
    });
  }

  it("reads a pod's token again within a minute, and at once after a 401", async () => {
    file('token', 'first\n');
    file('namespace', 'system\n');
    const connection = await inPod();
    const client = server.client({}, connection);
    expect(connection.namespace).to.equal('system');
    expect(await client.request({ path: '/' })).to.equal('Bearer first');

    file('token', 'second');
    await clock.advance(60_000);
    expect(await client.request({ path: '/' })).to.equal('Bearer second');

    file('token', 'third');
    server.answerAll((each) =>
      each.request.headers.authorization === 'Bearer third' ? each.reply(3) : each.refuse(401),
    );
    expect(await client.request({ path: '/' })).to.equal(3);
    expect(server.sockets).to.have.length(1);
  });

  it('refuses a server that it does not trust, until the CA file changes', async () => {
    file('ca.crt', (await selfSigned('other')).cert);
    const client = await clientFor(config({ token: 'abc' }));
    expect((await failureOf(client.request({ path: '/' }))).message).to.contain('self-signed certificate');
    file('ca.crt', serverCertificate.cert);
    expect(await client.request({ path: '/' })).to.equal('Bearer abc');
  });

  it('presents a new client certificate once its file changes', async () => {
    const install = async (name: string) => {
      const { cert, key } = await selfSigned(name);
      file('client.crt', cert);
      file('client.key', key);
    };
    server.answerAll((each) =>
      each.reply([(each.request.socket as TLSSocket).getPeerCertificate().subject.CN]),
    );
    await install('old');
    const client = await clientFor(
      config({ 'client-certificate': 'client.crt', 'client-key': 'client.key' }),
    );
    expect(await client.request({ path: '/' })).to.deep.equal(['old']);
    await install('new');
    await clock.advance(60_000);
    expect(await client.request({ path: '/' })).to.deep.equal(['new']);
  });

  it('runs a credential plugin once, and again after a 401', async () => {
    const script = 'process.stdout.write(fs.readFileSync(process.argv[1]))';
    const answer = (token: string) => file('answer', JSON.stringify({ status: { token } }));
    const client = await clientFor(
      config({ exec: { command: process.execPath, args: ['-e', script, answer('first')] } }),
    );
    answer('second');
    await clock.advance(60_000);
    expect(await client.request({ path: '/' })).to.equal('Bearer first');
    server.answerAll((each) =>
      each.request.headers.authorization === 'Bearer second' ? each.reply(2) : each.refuse(401),
    );
    expect(await client.request({ path: '/' })).to.equal(2);
  });

  it("tunnels through the kubeconfig's proxy", async () => {
    server = await scriptedServer('HTTP/1.1 over TLS');
    server.answerAll((exchange) => exchange.reply({ reached: true }));
    const tunnels: unknown[] = [];
    const proxy = createServer().on('connect', (request, socket) => {
      tunnels.push(request.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connect(Number(new URL(server.url).port), '127.0.0.1'), socket, () => {});
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    afterTest(() => proxy.close());
    const client = await clientFor(
      config({}, { 'proxy-url': `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` }),
    );
    for (let count = 0; count < 2; count++)
      expect(await client.request({ path: '/' })).to.deep.equal({ reached: true });
    expect(tunnels).to.deep.equal([new URL(server.url).host]);
  });
});
