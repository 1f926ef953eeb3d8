import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'chai';

const SCRIPT = join(import.meta.dirname, '../toolchain.sh');
const ARCHITECTURE = process.arch === 'x64' ? 'amd64' : process.arch;
const KUBERNETES = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubectl'];
// The PATH holds these alone, so that micromamba is not found.
const SYSTEM_PROGRAMS =
  'awk basename bash cp curl dirname gzip install ln mkdir mktemp rm sha256sum tar uname'.split(' ');

const sha256 = (content: string | Buffer) => createHash('sha256').update(content).digest('hex');
const printing = (text: string) => `#!/bin/sh\necho ${text}\n`;
const kubernetesPath = (version: string, file: string) =>
  `/k8s/v${version}/bin/linux/${ARCHITECTURE}/${file}`;

describe("the toolchain, from a mirror of the makers' downloads", () => {
  let folder: string;
  let mirror: Server;
  let files: Map<string, string | Buffer>;
  let requests: string[];

  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'toolchain test '));
    mkdirSync(join(folder, 'path'));
    for (const program of SYSTEM_PROGRAMS) {
      const found = execFileSync('sh', ['-c', 'command -v "$0"', program], { encoding: 'utf8' });
      symlinkSync(found.trim(), join(folder, 'path', program));
    }
    files = new Map();
    requests = [];
    mirror = createServer(({ url = '' }, response) => {
      requests.push(url);
      response.writeHead(files.has(url) ? 200 : 404).end(files.get(url));
    });
    await once(mirror.listen(0, '127.0.0.1'), 'listening');
  });

  afterEach(() => {
    mirror.close();
    rmSync(folder, { recursive: true });
  });

  function install(tool: string, settings = {}) {
    const url = `http://127.0.0.1:${(mirror.address() as AddressInfo).port}`;
    const env = {
      PATH: join(folder, 'path'),
      COXSWAIN_TOOLS_DIR: join(folder, 'tools'),
      KUBERNETES_MIRROR: `${url}/k8s`,
      ETCD_MIRROR: `${url}/etcd`,
      NODE_MIRROR: `${url}/node`,
      ...settings,
    };
    return new Promise<{ ok: boolean; stderr: string }>((resolve) => {
      execFile(SCRIPT, [tool], { env }, (error, _stdout, stderr) => resolve({ ok: !error, stderr }));
    });
  }

  const run = (program: string) =>
    execFileSync(join(folder, 'tools/bin', program))
      .toString()
      .trim();
  const stored = () => readdirSync(join(folder, 'tools/store'));

  function publishKubernetes(version: string) {
    for (const program of KUBERNETES) {
      const content = printing(`${program} ${version}`);
      files.set(kubernetesPath(version, program), content);
      files.set(kubernetesPath(version, `${program}.sha256`), sha256(content));
    }
  }

  function publishArchive(checksumPath: string, name: string, contents: Record<string, string>) {
    for (const [path, content] of Object.entries(contents)) {
      mkdirSync(dirname(join(folder, name, path)), { recursive: true });
      writeFileSync(join(folder, name, path), content, { mode: 0o755 });
    }
    const archive = execFileSync('tar', ['-czf', '-', '-C', folder, name]);
    files.set(`${dirname(checksumPath)}/${name}.tar.gz`, archive);
    files.set(checksumPath, `${sha256('other')}  other.zip\n${sha256(archive)}  ${name}.tar.gz\n`);
  }

  const publishEtcd = () =>
    publishArchive('/etcd/v3.4.16/SHA256SUMS', `etcd-v3.4.16-linux-${ARCHITECTURE}`, {
      etcd: printing('etcd'),
      etcdctl: printing('etcdctl'),
    });

  it('installs Kubernetes once, and downloads nothing the second time', async () => {
    publishKubernetes('1.34.3');
    expect(await install('kubernetes')).to.include({ ok: true });
    expect(KUBERNETES.map(run)).to.eql(KUBERNETES.map((program) => `${program} 1.34.3`));
    requests = [];
    expect(await install('kubernetes')).to.eql({ ok: true, stderr: '' });
    expect(requests).to.eql([]);
  });

  it('switches between Kubernetes versions by a setting', async () => {
    publishKubernetes('1.34.3');
    publishKubernetes('1.33.4');
    await install('kubernetes');
    await install('kubernetes', { KUBERNETES_VERSION: '1.33' });
    expect(run('kubectl')).to.equal('kubectl 1.33.4');
    await install('kubernetes');
    expect(run('kubectl')).to.equal('kubectl 1.34.3');
  });

  it('finds the checksum of etcd in a list of several', async () => {
    publishEtcd();
    expect(await install('etcd')).to.include({ ok: true });
    expect(run('etcd')).to.equal('etcd');
  });

  it("installs Node, and the pinned pnpm with that Node's npm", async () => {
    const npm = `#!/bin/sh\nprintf '#!/bin/sh\\necho %s\\n' "$7" >"$4/pnpm"; install "$4/pnpm" "$4/bin/"\n`;
    publishArchive('/node/v24.16.0/SHASUMS256.txt', `node-v24.16.0-linux-${process.arch}`, {
      'bin/node': printing('node'),
      'bin/npm': npm,
    });
    expect(await install('node')).to.include({ ok: true });
    expect(['node', 'pnpm'].map(run)).to.eql(['node', 'pnpm@10.33.0']);
  });

  it('keeps one copy when several runs install at once', async () => {
    publishKubernetes('1.34.3');
    const results = await Promise.all([1, 2, 3].map(() => install('kubernetes')));
    expect(results.map(({ ok }) => ok)).to.eql([true, true, true]);
    expect(stored()).to.have.length(1);
    expect(run('kubectl')).to.equal('kubectl 1.34.3');
  });

  it('refuses a download with a wrong checksum, keeps nothing of it, and recovers', async () => {
    publishKubernetes('1.34.3');
    files.set(kubernetesPath('1.34.3', 'kubectl'), printing('tampered'));
    const { ok, stderr } = await install('kubernetes');
    expect(ok).to.equal(false);
    expect(stderr).to.match(/kubectl has the checksum [\da-f]{64}, but .*kubectl.sha256 says [\da-f]{64}/);
    expect(readdirSync(join(folder, 'tools'), { recursive: true })).to.eql(['store']);
    publishKubernetes('1.34.3');
    expect(await install('kubernetes')).to.include({ ok: true });
  });

  it('refuses a download that the checksum file does not list', async () => {
    publishEtcd();
    files.set('/etcd/v3.4.16/SHA256SUMS', `${sha256('other')}  other.zip\n`);
    const { ok, stderr } = await install('etcd');
    expect(ok).to.equal(false);
    expect(stderr).to.include('SHA256SUMS has no checksum for etcd-v3.4.16');
  });

  for (const [fault, tool, settings, message] of [
    ['a missing download', 'etcd', {}, /cannot download .*SHA256SUMS/],
    ['an unknown tool', 'hammer', {}, /no recipe for 'hammer'/],
    ['an unknown version', 'kubernetes', { KUBERNETES_VERSION: '1.2' }, /'1.2'; it must be 1.34 or 1.33/],
  ] as const) {
    it(`names ${fault}`, async () => {
      const { ok, stderr } = await install(tool, settings);
      expect(ok).to.equal(false);
      expect(stderr).to.match(message);
    });
  }
});
