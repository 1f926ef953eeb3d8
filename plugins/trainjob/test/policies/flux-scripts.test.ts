import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { runtime } from '../support/fixtures.ts';
import { render } from '../support/table.ts';

/** Records each call, one word to a line, and exits with the next of the codes in `exits`. */
const FAKE_FLUX = `#!/bin/bash
if [ "$1" = R ]; then echo "$@"; exit; fi
printf '%s\\n' "$@" '' >> calls
read -r code rest < exits; echo "$rest" > exits; exit "$code"
`;

// Bash runs the real scripts, with their paths moved under a directory, and with stand-ins for Flux and the host.
describe('the Flux scripts', () => {
  let root;
  beforeEach(() => (root = mkdtempSync(join(tmpdir(), 'flux-'))));
  afterEach(() => rmSync(root, { recursive: true }));

  const read = (path) => readFileSync(join(root, path), 'utf8');
  const calls = () =>
    read('calls')
      .trim()
      .split('\n\n')
      .map((call) => call.split('\n'));

  function write(path, text) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
  }

  function startPod(trainer, { host = 'tj-node-0-0', exits = '0' } = {}) {
    const children = render({ trainer }, runtime({ mlPolicy: { flux: { numProcPerNode: 2 } } }));
    write('opt/views/._view/abc/bin/flux', FAKE_FLUX);
    write('opt/software/library', 'text');
    write('curve/curve.cert', atob(children['Secret/tj-flux-curve'].data['curve.cert']));
    write('bin/hostname', `#!/bin/bash\necho ${host}`);
    write('bin/sleep', '#!/bin/bash\necho "$1" >> slept');
    write('exits', exits);
    const run = (name, ...args) => {
      const script = children['ConfigMap/tj-flux-entrypoint'].data[name];
      write(name, script.replaceAll(/\/mnt\/flux|\/opt\/(software|views)|(?<= )\/curve/g, `${root}$&`));
      const env = { PATH: `${root}/bin:/usr/bin:/bin` };
      const { status, stderr } = spawnSync('bash', [name, ...args], { cwd: root, env, encoding: 'utf8' });
      return { status, stderr };
    };
    expect(run('init.sh')).to.eql({ status: 0, stderr: '' });
    rmSync(join(root, 'opt/software/library'));
    const [{ command }] = children['JobSet/tj'].spec.replicatedJobs[0].template.spec.template.spec.containers;
    return () => run('entrypoint.sh', command[2]).status;
  }

  it('configure the broker, restore the software and protect the certificate', () => {
    expect(startPod({ numNodes: 3 })()).to.equal(0);
    expect(read('mnt/flux/config/etc/flux/config/broker.toml').split('\n')).to.include.members([
      'hosts = [{ host = "tj-node-0-[0-2]" }]',
      'default_port = 8050',
      'default_bind = "tcp://eth0:%p"',
      'default_connect = "tcp://%h.tj.ns.svc.cluster.local:%p"',
      'queue-policy = "fcfs"',
      'allow-guest-user = true',
      'allow-root-owner = true',
    ]);
    expect(read('opt/software/library')).to.equal('text');
    expect(read('mnt/flux/flux-view.sh')).to.contain(`/bin:${root}/mnt/flux/view/bin\n`);
    expect(statSync(join(root, 'mnt/flux/config/etc/curve/curve.cert')).mode & 0o077).to.equal(0);
  });

  it('run the command on the lead with every task and GPU, and exit with its code, also after a restart', () => {
    const resourcesPerNode = { limits: { 'nvidia.com/gpu': 2 } };
    const start = startPod(
      { numNodes: 3, numProcPerNode: 4, resourcesPerNode, command: ['lmp', '-v'] },
      { exits: '7 0' },
    );
    expect([start(), start()]).to.eql([7, 0]);
    expect(calls()[0].join(' ')).to.match(/^start .* flux run -N 3 -n 12 -g 2 lmp -v$/);
    expect(read('mnt/flux/config/etc/flux/system/R')).to.equal(
      'R encode --hosts=tj-node-0-[0-2] --cores=0-3 --gpu=0-1\n',
    );
  });

  it('keep an interactive cluster up when there is no command', () => {
    startPod(undefined)();
    expect(calls().map(([verb]) => verb)).to.eql(['broker']);
    expect(read('mnt/flux/config/etc/flux/system/R')).to.equal(
      'R encode --hosts=tj-node-0-[0] --cores=0-1\n',
    );
  });

  it('let another host try every 15 seconds until it leaves cleanly', () => {
    expect(startPod({ numNodes: 2, command: ['lmp'] }, { host: 'tj-node-0-1', exits: '1 1 0' })()).to.equal(
      0,
    );
    expect(calls().map((call) => [call[0], call.includes('lmp')])).to.eql(Array(3).fill(['start', false]));
    expect(read('slept')).to.equal('15\n15\n');
  });

  it("keep users' text as text", () => {
    const value = `a'; touch made; echo '"$(touch made)\`touch made\`\nEOT\n[x]\\`;
    const env = ['FLUX_NETWORK_DEVICE', 'FLUX_QUEUE_POLICY'].map((name) => ({ name, value }));
    const command = ['echo', '*', '$(>made)', '`>made`;', '>made', '$HOME'];
    startPod({ env, command })();
    expect(existsSync(join(root, 'made'))).to.equal(false);
    expect(calls()[0].slice(-command.length)).to.eql(command);
    expect(read('mnt/flux/config/etc/flux/config/broker.toml').split('\n')).to.include.members([
      `default_bind = ${JSON.stringify(`tcp://${value}:%p`)}`,
      `queue-policy = ${JSON.stringify(value)}`,
    ]);
  });
});
