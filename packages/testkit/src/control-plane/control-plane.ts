import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { get } from 'node:https';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { writeCredentials } from './credentials.ts';
import { apiServerFlags, controllerManagerFlags, etcdFlags, schedulerFlags } from './flags.ts';
import { planLayout, type Layout } from './layout.ts';
import { installPrograms, type Programs } from './programs.ts';
import { makeScratchDirectory, type ScratchDirectory } from './scratch-directory.ts';
import { TetheredProcess } from './tethered-process.ts';

export interface ControlPlaneOptions {
  /** Without it, Jobs get no pods and a test writes their status itself. Default: true. */
  jobController?: boolean;
  /** Without it, pods stay unbound. Default: true. */
  scheduler?: boolean;
  /** More flags for kube-apiserver, such as `--feature-gates=…`. */
  apiServerFlags?: readonly string[];
}

type Component = 'etcd' | 'kube-apiserver' | 'kube-controller-manager' | 'kube-scheduler';

const ENVIRONMENT = {
  // Trades memory for processor time, which the tests need more.
  GOGC: '300',
  ...(process.arch === 'arm64' && { ETCD_UNSUPPORTED_ARCH: 'arm64' }),
};

const START_ATTEMPTS = 3;

/** Real etcd, kube-apiserver, kube-controller-manager and kube-scheduler, on free loopback ports. */
export class ControlPlane {
  readonly layout: Layout;
  readonly #programs: Programs;
  readonly #scratch: ScratchDirectory;
  readonly #options: ControlPlaneOptions;
  readonly #running = new Map<Component, TetheredProcess>();
  #stopped = false;

  private constructor(
    programs: Programs,
    scratch: ScratchDirectory,
    layout: Layout,
    options: ControlPlaneOptions,
  ) {
    this.#programs = programs;
    this.#scratch = scratch;
    this.layout = layout;
    this.#options = options;
  }

  static async start(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
    const programs = await installPrograms();
    for (let attempt = 1; ; attempt++) {
      const scratch = await makeScratchDirectory();
      const plane = new ControlPlane(programs, scratch, await planLayout(scratch.path), options);
      try {
        await plane.#startAll();
        return plane;
      } catch (error) {
        await plane.stop();
        // Another process can take a port between our choosing it and the program's binding it.
        if (attempt === START_ATTEMPTS || !String(error).includes('address already in use')) throw error;
      }
    }
  }

  /** Holds the kubectl of this Kubernetes version. */
  get kubectlDirectory(): string {
    return this.#programs.kubernetes;
  }

  /** Runs kubectl as the administrator and gives what it printed. A failure carries what it complained of. */
  async kubectl(...args: string[]): Promise<string> {
    const { directory, adminKubeconfig } = this.layout;
    const ownFiles = [`--kubeconfig=${adminKubeconfig}`, `--cache-dir=${join(directory, 'kubectl-cache')}`];
    return run(join(this.#programs.kubernetes, 'kubectl'), [...ownFiles, ...args]);
  }

  /** Kills the API server, as a crash would. */
  async stopApiServer(): Promise<void> {
    await this.#kill('kube-apiserver');
  }

  /** Starts the API server on its old port and data, after killing it if it runs. */
  async restartApiServer(): Promise<void> {
    const flags = [...apiServerFlags(this.layout), ...(this.#options.apiServerFlags ?? [])];
    const apiServer = await this.#launch('kube-apiserver', flags);
    await apiServer.ready(() => this.#isApiServerReady());
    // These two catch up with whatever they find, so nothing waits for them. They outlive an outage, unless
    // it began while they were starting.
    if (!this.#running.get('kube-controller-manager')?.isRunning) await this.restartControllerManager();
    if ((this.#options.scheduler ?? true) && !this.#running.get('kube-scheduler')?.isRunning) {
      await this.#launch('kube-scheduler', schedulerFlags(this.layout));
    }
  }

  /** Makes the garbage collector see new CRDs now; by itself it looks every 30 seconds. */
  async restartControllerManager(): Promise<void> {
    const flags = controllerManagerFlags(this.layout, this.#options.jobController ?? true);
    await this.#launch('kube-controller-manager', flags);
  }

  /** Discards all history. The API server's watch cache still holds recent events until it restarts. */
  async compactEtcd(): Promise<void> {
    const etcdctl = (...args: string[]): Promise<string> =>
      run(join(this.#programs.etcd, 'etcdctl'), [`--endpoints=${this.layout.etcdUrl}`, ...args]);
    const { header } = JSON.parse(await etcdctl('get', '/', '--write-out=json')) as {
      header: { revision: number };
    };
    await etcdctl('compact', '--physical', String(header.revision));
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all([...this.#running.keys()].map((component) => this.#kill(component)));
    await this.#scratch.remove();
  }

  async #startAll(): Promise<void> {
    await writeCredentials(this.layout);
    const etcd = await this.#launch('etcd', etcdFlags(this.layout));
    await etcd.ready(() => etcd.log.includes('ready to serve client requests'));
    await this.restartApiServer();
  }

  async #launch(component: Component, flags: string[]): Promise<TetheredProcess> {
    // A loop, because a concurrent call may have launched another meanwhile, and two must never run.
    while (this.#running.get(component)?.isRunning) await this.#kill(component);
    if (this.#stopped) throw new Error(`cannot start ${component}: the control plane is stopped`);
    const program = join(component === 'etcd' ? this.#programs.etcd : this.#programs.kubernetes, component);
    const logFile = join(this.layout.directory, `${component}.log`);
    const launched = new TetheredProcess(program, flags, logFile, ENVIRONMENT);
    this.#running.set(component, launched);
    return launched;
  }

  async #kill(component: Component): Promise<void> {
    await this.#running.get(component)?.kill();
  }

  async #isApiServerReady(): Promise<boolean> {
    const ca = await readFile(this.layout.certificate);
    const options = { ca, agent: false, signal: AbortSignal.timeout(5000) };
    return new Promise((resolve, reject) => {
      get(`${this.layout.apiServerUrl}/readyz`, options, (response) => {
        resolve(response.resume().statusCode === 200);
      }).on('error', reject);
    });
  }
}

async function run(program: string, args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { maxBuffer: Infinity })).stdout;
}
