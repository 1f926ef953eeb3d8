import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { eventually } from '../eventually.ts';

// Descriptor 3 is a pipe from this process. However this process ends, SIGKILL included, the pipe closes
// and the subshell kills the program's process group.
const TETHER = '(read -r _ <&3; kill -KILL 0) & exec "$@" 3<&-';

const LOG_LINES_IN_ERROR = 15;

/** A program that cannot outlive this process. It has a process group of its own, so Ctrl-C misses it. */
export class TetheredProcess {
  readonly #name: string;
  readonly #logFile: string;
  readonly #child: ChildProcess;
  readonly #ended = new AbortController();
  readonly #exit: Promise<void>;

  constructor(program: string, args: readonly string[], logFile: string, env: NodeJS.ProcessEnv = {}) {
    this.#name = basename(program);
    this.#logFile = logFile;
    const log = openSync(logFile, 'a');
    this.#child = spawn('/bin/sh', ['-c', TETHER, 'sh', program, ...args], {
      detached: true,
      stdio: ['ignore', log, log, 'pipe'],
      env,
    });
    closeSync(log);
    this.#exit = new Promise<void>((resolve) => {
      const end = (): void => {
        this.#child.stdio[3]?.destroy();
        this.#ended.abort(new Error('it exited'));
        resolve();
      };
      this.#child.once('exit', end).once('error', end);
    });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  get isRunning(): boolean {
    return !this.#ended.signal.aborted;
  }

  get log(): string {
    return readFileSync(this.#logFile, 'utf8');
  }

  /** Waits for `isReady`, and fails at once, with the end of the log, if the program exits first. */
  async ready(isReady: () => boolean | Promise<boolean>): Promise<void> {
    try {
      await eventually(isReady, { timeoutMs: 120_000, signal: this.#ended.signal });
    } catch (error) {
      const tail = this.log.trimEnd().split('\n').slice(-LOG_LINES_IN_ERROR).join('\n');
      throw new Error(`${this.#name} did not become ready: ${(error as Error).message}\n${tail}`, {
        cause: error,
      });
    }
  }

  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#exit;
  }
}
