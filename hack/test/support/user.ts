import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { eventually } from '@coxswain/testkit';
import { ROOT } from '../../pack/workspace.ts';

/** Someone with an empty folder outside the checkout, and a prefix of their own for global installs. */
export class User {
  readonly home = mkdtempSync(join(tmpdir(), 'coxswain user '));
  readonly prefix = join(this.home, 'global');
  readonly #running = new Set<ReturnType<typeof spawn>>();
  readonly #environment = {
    ...process.env,
    PATH: [join(this.prefix, 'bin'), dirname(process.execPath)]
      .concat(process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules')))
      .join(delimiter),
    KUBECONFIG: join(this.home, 'no-kubeconfig'),
    KUBECACHEDIR: join(this.home, 'kube-cache'),
    COXSWAIN_TOOLS_DIR: process.env.COXSWAIN_TOOLS_DIR ?? join(ROOT, '.tools'),
    NO_COLOR: '1',
    npm_config_prefix: this.prefix,
    npm_config_audit: 'false',
    npm_config_prefer_offline: 'true',
  };

  constructor() {
    mkdirSync(join(this.prefix, 'lib'), { recursive: true });
  }

  /** `env` is also how a test hands the script a path. */
  start(script: string, env = {}) {
    const options = { cwd: this.home, env: { ...this.#environment, ...env }, detached: true };
    // Bash takes a socket on its standard input for a remote login, and would read the start-up files.
    const child = spawn('bash', ['--norc', '-euo', 'pipefail', '-c', script], options);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    this.#running.add(child);
    const exited = once(child, 'close').then(([code]) => {
      this.#running.delete(child);
      return { code, ...output };
    });
    const prints = async (text: string) => {
      const all = () => output.stdout + output.stderr;
      await eventually(() => all().includes(text) || !this.#running.has(child), { timeoutMs: 150_000 });
      if (!all().includes(text)) throw new Error(`${script}\nended before it printed "${text}":\n${all()}`);
    };
    return { output, exited, prints, interrupt: () => (process.kill(-child.pid, 'SIGINT'), exited) };
  }

  async run(script: string, env = {}): Promise<string> {
    const { code, stdout, stderr } = await this.start(script, env).exited;
    if (code !== 0) throw new Error(`${script}\nexited with ${code}:\n${stdout}${stderr}`);
    return stdout;
  }

  async leave() {
    await Promise.all(
      [...this.#running].map((child) => process.kill(-child.pid, 'SIGKILL') && once(child, 'close')),
    );
    rmSync(this.home, { recursive: true });
  }
}
