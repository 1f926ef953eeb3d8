import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import { getPath } from '@coxswain/sdk';
import type { PluginAnswer } from './delegated.ts';
import type { ExecConfig, Target } from './kubeconfig.ts';

type Answer = PluginAnswer & { readonly expiresAt: number };

/** Runs a kubeconfig's `exec` command as kubectl does. client-node gives it neither its input nor the terminal. */
export class ExecPlugin {
  readonly #exec: ExecConfig;
  readonly #cluster: Target['cluster'];
  readonly #env: NodeJS.ProcessEnv;
  #answer?: Answer;
  #running?: Promise<Answer>;

  constructor(exec: ExecConfig, cluster: Target['cluster'], env: NodeJS.ProcessEnv) {
    this.#exec = exec;
    this.#cluster = cluster;
    this.#env = env;
  }

  /** An answer is kept until it expires. Callers share a run, since it may be asking a person to log in. */
  async ask(ca: string | undefined): Promise<PluginAnswer> {
    if (this.#answer && Date.now() < this.#answer.expiresAt) return this.#answer;
    this.#running ??= this.#run(ca).finally(() => (this.#running = undefined));
    return (this.#answer = await this.#running);
  }

  forget(): void {
    this.#answer = undefined;
  }

  async #run(ca: string | undefined): Promise<Answer> {
    const { command, args, env, interactiveMode, installHint } = this.#exec;
    if (!command) throw new Error('exec.command is missing');
    const interactive = interactiveMode !== 'Never' && isatty(0);
    if (interactiveMode === 'Always' && !interactive)
      throw new Error(`${command} needs a terminal, and standard input is none`);

    const child = spawn(command, args ?? [], {
      env: {
        ...this.#env,
        ...Object.fromEntries((env ?? []).map(({ name, value }) => [name, value])),
        KUBERNETES_EXEC_INFO: this.#info(interactive, ca),
      },
      stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
    });
    try {
      const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
      if (child.exitCode !== 0)
        throw new Error(`${command} ended with ${child.exitCode ?? child.signalCode}`);
      return answerIn(output);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
      throw new Error(`${command} was not found. ${installHint ?? ''}`.replace(/\s+/g, ' '), {
        cause: error,
      });
    }
  }

  #info(interactive: boolean, ca: string | undefined): string {
    const { apiVersion = 'client.authentication.k8s.io/v1beta1', provideClusterInfo } = this.#exec;
    const { server, tlsServerName, skipTLSVerify, proxyUrl, execConfig } = this.#cluster;
    const cluster = {
      server,
      'tls-server-name': tlsServerName,
      'insecure-skip-tls-verify': skipTLSVerify || undefined,
      'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
      'proxy-url': proxyUrl,
      config: execConfig,
    };
    const spec = { interactive, cluster: provideClusterInfo ? cluster : undefined };
    return JSON.stringify({ apiVersion, kind: 'ExecCredential', spec });
  }
}

function answerIn(output: string): Answer {
  const credential: unknown = JSON.parse(output);
  const field = (name: string): string | undefined => {
    const value = getPath(credential, ['status', name]);
    return typeof value === 'string' && value !== '' ? value : undefined;
  };
  const [token, cert, expiry] = [
    field('token'),
    field('clientCertificateData'),
    field('expirationTimestamp'),
  ];
  if (!token && !cert) throw new Error('its plugin printed neither a token nor a certificate');
  return {
    authorization: token && `Bearer ${token}`,
    cert,
    key: field('clientKeyData'),
    expiresAt: expiry ? Date.parse(expiry) : Infinity,
  };
}
