import { execFile } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import type { TLSSocket } from 'node:tls';
import { promisify } from 'node:util';
import { expect } from 'chai';
import { parse, stringify } from 'yaml';
import { ConnectionError, type ConnectionOptions, loadConnection } from '../../src/index.ts';
import { certificateOf, selfSigned } from '../support/certificate.ts';
import { afterTest, cleanUp, failureOf, VirtualClock } from '../support/helpers.ts';
import { scriptedServer, serverCertificate } from '../support/scripted-server.ts';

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

  it('trusts a CA that is an intermediate, but not its sibling', async () => {
    const root = await certificateOf('root');
    const [ours, sibling] = [await certificateOf('ours', root), await certificateOf('sibling', root)];
    const { cert, key } = await certificateOf('server', ours);
    for (const protocol of ['HTTP/2', 'HTTP/1.1 over TLS'] as const) {
      server = await scriptedServer(protocol, { cert: `${cert}\n${ours.cert}`, key });
      server.answerAll((exchange) => exchange.reply(1));
      file('ca.crt', ours.cert);
      expect(await (await clientFor(config())).request({ path: '/' })).to.equal(1);
      file('ca.crt', sibling.cert);
      expect((await failureOf((await clientFor(config())).request({ path: '/' }))).message).to.contain(
        'issuer',
      );
    }
  });

  it('ignores broken entries that the context does not use, and names one that it does', async () => {
    const document = parse(config({ tokenFile: file('token', 'abc') }));
    document.clusters.unshift(null, { name: 'old', cluster: {} });
    document.users.unshift({}, { name: 'old', user: { 'token-file': join(home, 'absent') } });
    document.contexts.unshift({ name: 'empty' }, { name: 'old', context: { cluster: 'old' } });
    expect(await (await clientFor(stringify(document))).request({ path: '/' })).to.equal('Bearer abc');
    const error = await failureOf(load({ kubeconfig: join(home, 'config'), context: 'old' }));
    expect(error.message).to.match(/config: cluster "old": cluster.server is missing$/);
  });

  it('keeps the token and the CA while their files are missing or empty', async () => {
    file('token', 'first');
    const client = server.client({}, await inPod());
    for (const [change, expected] of [
      [() => ['token', 'ca.crt'].forEach((name) => rmSync(join(home, name))), 'first'],
      [() => file('token', ''), 'first'],
      [() => file('token', 'second'), 'second'],
    ] as const) {
      change();
      await clock.advance(60_000);
      expect(await client.request({ path: '/' })).to.equal(`Bearer ${expected}`);
    }
  });

  describe('with an exec plugin', () => {
    const apiVersion = 'client.authentication.k8s.io/v1';
    /** It notes each run in `runs`, and prints the file `answer`. */
    function pluginConfig(exec = {}, cluster = {}) {
      const script = `echo "$KUBERNETES_EXEC_INFO" >> "$DIR/runs"\n[ -t 0 ] && [ -t 2 ] && : > "$DIR/terminal"\nread -r answer < "$DIR/answer"\necho "$answer"`;
      chmodSync(file('bin/plugin', `#!/bin/sh\n${script}\n`), 0o755);
      file('answer', JSON.stringify({ status: { token: 'abc' } }));
      const env = [{ name: 'DIR', value: home }];
      return file('config', config({ exec: { apiVersion, command: './bin/plugin', env, ...exec } }, cluster));
    }
    const runs = () =>
      readFileSync(join(home, 'runs'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));

    it('finds it beside the kubeconfig', async () => {
      const { headers } = await (await load({ kubeconfig: pluginConfig() })).credentials();
      expect(headers.authorization).to.equal('Bearer abc');
    });

    it('tells it the version, and the cluster only if it asks', async () => {
      const command = join(home, 'bin/plugin');
      const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'x' } }];
      for (const provideClusterInfo of [false, true])
        await load({ kubeconfig: pluginConfig({ command, provideClusterInfo }, { extensions }) });
      const cluster = {
        server: server.url,
        'certificate-authority-data': btoa(serverCertificate.cert),
        config: { audience: 'x' },
      };
      expect(runs()).to.eql([
        { apiVersion, kind: 'ExecCredential', spec: { interactive: false } },
        { apiVersion, kind: 'ExecCredential', spec: { interactive: false, cluster } },
      ]);
    });

    for (const [interactiveMode, interactive] of [
      ['IfAvailable', true],
      ['Never', false],
    ]) {
      it(`${interactive ? 'gives it' : 'keeps from it'} the terminal under ${interactiveMode}`, async () => {
        const kubeconfig = pluginConfig({ command: join(home, 'bin/plugin'), interactiveMode });
        const env = {
          PATH: process.env.PATH,
          NODE: process.execPath,
          CODE: `import('${import.meta.resolve('../../src/index.ts')}').then((kube) => kube.loadConnection())`,
          KUBECONFIG: kubeconfig,
        };
        await promisify(execFile)('script', ['-qec', '"$NODE" -e "$CODE"', '/dev/null'], { env });
        expect([existsSync(join(home, 'terminal')), runs()[0].spec]).to.eql([interactive, { interactive }]);
      });
    }

    it('runs it again once its answer has expired, and never twice at once', async () => {
      const kubeconfig = pluginConfig();
      file(
        'answer',
        JSON.stringify({ status: { token: 'abc', expirationTimestamp: '2000-01-01T00:00:00Z' } }),
      );
      const connection = await load({ kubeconfig });
      await clock.advance(60_000);
      const first = connection.credentials();
      connection.invalidate();
      await Promise.all([first, connection.credentials()]);
      expect(runs()).to.have.length(2);
    });

    const printing = (text: string) => ({ command: '/bin/sh', args: ['-c', 'echo "$0"', text] });
    for (const [what, exec, message] of [
      [
        'is not installed',
        { command: './absent', installHint: 'Get it\nhere.' },
        /absent was not found. Get it here.$/,
      ],
      ['fails', { command: '/bin/sh', args: ['-c', 'exit 3'] }, /sh ended with 3$/],
      ['needs a terminal', { interactiveMode: 'Always' }, /needs a terminal/],
      ['prints no JSON', printing('hunter2'), /did not print JSON/],
      ['prints no credentials', printing('{"token":"hunter2"}'), /neither a token nor a certificate/],
      ['has no command', { command: undefined }, /exec.command is missing/],
    ] as const) {
      it(`says in one line that it ${what}`, async () => {
        const error = await failureOf(load({ kubeconfig: pluginConfig(exec) }));
        expect(error.message)
          .to.match(message)
          .and.not.match(/\n|hunter2/);
      });
    }
  });

  describe('behind a proxy', () => {
    /** Whatever a client asks for, the tunnel leads to the scripted server. */
    async function startProxy(address = '127.0.0.1', status = '200 OK') {
      server = await scriptedServer('HTTP/1.1 over TLS');
      server.answerAll((exchange) => exchange.reply({ reached: true }));
      const tunnels: unknown[] = [];
      const proxy = await scriptedServer('plain HTTP', { address });
      proxy.server.on('connect', ({ url, headers }, socket) => {
        tunnels.push([url, headers['proxy-authorization']].join(' ').trim());
        socket.write(`HTTP/1.1 ${status}\r\n\r\n`);
        pipeline(socket, connect(Number(new URL(server.url).port), '127.0.0.1'), socket, () => {});
      });
      return { url: proxy.url, tunnels };
    }

    for (const address of ['127.0.0.1', '::1']) {
      it(`tunnels through the kubeconfig's proxy, with both ends on ${address}`, async () => {
        const { url, tunnels } = await startProxy(address);
        const host = `${new URL(url).hostname}:${new URL(server.url).port}`;
        const client = await clientFor(config({}, { server: `https://${host}`, 'proxy-url': url }));
        for (let count = 0; count < 2; count++)
          expect(await client.request({ path: '/' })).to.deep.equal({ reached: true });
        expect(tunnels).to.deep.equal([host]);
      });
    }

    it('tunnels through HTTPS_PROXY, with its password', async () => {
      const { url, tunnels } = await startProxy();
      const kubeconfig = file('config', config({}, { server: 'https://api.invalid' }));
      const connection = await load({ kubeconfig }, { HTTPS_PROXY: url.replace('//', '//jo:a%40b@') });
      expect((await connection.credentials()).newProxyAgent).to.be.a('function');
      expect(await server.client({}, connection).request({ path: '/' })).to.deep.equal({ reached: true });
      expect(tunnels).to.deep.equal([`api.invalid:443 Basic ${btoa('jo:a@b')}`]);
    });

    it("does not send a pod's requests for its own API server there", async () => {
      file('token', 'abc');
      const connection = await load({}, { KUBERNETES_SERVICE_HOST: 'api.invalid', HTTPS_PROXY: server.url });
      expect((await connection.credentials()).newProxyAgent).to.equal(undefined);
    });

    it('says that the proxy refused, and keeps its password out', async () => {
      const { url } = await startProxy('127.0.0.1', '407 No');
      const client = await clientFor(config({}, { 'proxy-url': url.replace('//', '//jo:hunter2@') }));
      const { message } = await failureOf(client.request({ path: '/' }));
      expect(message)
        .to.contain(`the proxy ${new URL(url).host} answered 407`)
        .and.not.contain('hunter2');
    });

    it('fails the request when the client certificate turns out to be broken inside the tunnel', async () => {
      const { url } = await startProxy();
      const user = { 'client-certificate-data': btoa('broken'), 'client-key-data': btoa('broken') };
      const client = await clientFor(config(user, { 'proxy-url': url }));
      expect((await failureOf(client.request({ path: '/' }))).message).to.contain('PEM');
    });
  });
});
