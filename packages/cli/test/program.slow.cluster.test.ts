import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { crdOf } from '@coxswain/core';
import { workloadHistories } from '@coxswain/core/internal';
import { startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { builtInPlugins } from '../src/plugins.ts';
import { createProgram } from '../src/program.ts';
import { concurrently } from './support/concurrently.ts';
import { ROOT } from './support/scratch.ts';

const page = readFileSync(join(ROOT, 'docs/command-line.md'), 'utf8');
const sections = Object.fromEntries(
  page
    .split(/^## /m)
    .slice(1)
    .map((text) => [text.split('\n', 1)[0], text]),
);

const PRELUDE = 'coxswain() { "$NODE" packages/cli/src/main.ts "$@"; }';

describe('The page about the command line', () => {
  let cluster;
  before(async () => {
    cluster = await startCluster();
    await cluster.installCrds([await crdOf(workloadHistories)]);
    await cluster.startOperator({ plugins: builtInPlugins });
  });
  after(() => cluster?.stop());

  it('has a section for every command', () => {
    const program = createProgram();
    const names = program
      .createHelp()
      .visibleCommands(program)
      .map((command) => command.name());
    expect([...Object.keys(sections), 'help']).to.have.members(names);
  });

  describe('has commands that work, for', () => {
    const runCommandsOf = (section) => async () => {
      const script = [...section.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block).join('');
      expect(script).to.include('coxswain');
      const env = {
        PATH: `${cluster.controlPlane.kubectlDirectory}:${process.env.PATH}`,
        NODE: process.execPath,
        HOME: cluster.controlPlane.layout.directory,
        KUBECONFIG: cluster.kubeconfig,
      };
      const args = ['--norc', '-e', '-o', 'pipefail', '-c', `${PRELUDE}\n${script}`];
      await promisify(execFile)('bash', args, { cwd: ROOT, env, maxBuffer: 2 ** 26 });
    };
    concurrently(
      Object.fromEntries(Object.entries(sections).map(([name, text]) => [name, runCommandsOf(text)])),
    );
  });
});
