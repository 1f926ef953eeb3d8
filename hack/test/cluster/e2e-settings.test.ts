import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';

const SCRIPT = join(import.meta.dirname, '../../cluster/e2e.sh');

describe('the choice of a cluster for the end-to-end tests', () => {
  let tools: string;

  beforeEach(() => (tools = mkdtempSync(join(tmpdir(), 'e2e test '))));
  afterEach(() => rmSync(tools, { recursive: true }));

  for (const [behaviour, settings, args, message] of [
    ['never takes the current context', { E2E_KUBECONFIG: 'file' }, ['test'], 'E2E_CONTEXT is not set'],
    ['never takes the default kubeconfig', { E2E_CONTEXT: 'a' }, ['test'], 'E2E_KUBECONFIG is not set'],
    ['needs a registry', { E2E_KUBECONFIG: 'file', E2E_CONTEXT: 'a' }, ['test'], 'E2E_REGISTRY is not set'],
    ['names the choices', { E2E_CLUSTER: 'mini' }, ['test'], "'mini'; it must be kind or local"],
    [
      'runs no command without a cluster',
      { E2E_CLUSTER: 'local' },
      ['run', 'true'],
      'no local cluster is up',
    ],
    [
      'switches no node without a cluster',
      { E2E_CLUSTER: 'local' },
      ['switch', 'off', 'spot-1'],
      'no local cluster is up',
    ],
    [
      'switches a node only on or off',
      { E2E_CLUSTER: 'local' },
      ['switch', 'up', 'spot-1'],
      'switch on|off NODE',
    ],
  ] as const) {
    it(behaviour, () => {
      const env = { PATH: '/usr/bin:/bin', COXSWAIN_TOOLS_DIR: tools, ...settings };
      const { status, stderr } = spawnSync(SCRIPT, args, { env, encoding: 'utf8' });
      expect(stderr).to.include(message);
      expect(status).to.equal(1);
    });
  }
});
