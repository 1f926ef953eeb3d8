import { isAlreadyExists, isConflict, Workqueue } from '@coxswain/kube';
import type { WorkResult } from '@coxswain/kube';
import { ReplaySubject } from 'rxjs';
import type { Logger } from '../base/logger.ts';
import { StartupError } from '../base/errors.ts';
import { certificatesIn } from './pem.ts';
import type { KeyPair } from './pem.ts';
import type { Certificates, CertificateSource } from './source.ts';

/** How long API servers get to learn a new bundle before a certificate that needs it is served. */
const SETTLE_MS = 5000;
const KEY = 'certificates';

export interface KeeperOptions {
  source: CertificateSource;
  /** Makes the API server trust the bundle. */
  publish?: (caBundle: string | undefined, signal: AbortSignal) => Promise<void>;
  logger: Logger;
}

/** Keeps a certificate current and trusted. It runs on every replica, whoever leads. */
export class CertificateKeeper {
  readonly certificate$ = new ReplaySubject<KeyPair>(1);
  readonly #options: KeeperOptions;
  readonly #queue: Workqueue;
  readonly #firstPass = Promise.withResolvers<void>();
  #current?: Certificates;
  #published?: { caBundle: string | undefined; at: number };
  #failure?: string;

  constructor(options: KeeperOptions) {
    this.#options = options;
    this.#queue = new Workqueue({
      name: KEY,
      concurrency: 1,
      backoff: { initialMs: 100, maxMs: 10_000 },
      handle: (_key, signal) => this.#reconcile(signal),
      onError: (error) => this.#failed(error),
    });
  }

  get caBundle(): string | undefined {
    return this.#current?.caBundle;
  }

  get expiresAt(): Date | undefined {
    return certificatesIn(this.#current?.serving.cert ?? '')[0]?.validToDate;
  }

  /** Why no trusted certificate is served yet. A later failure leaves the last good one in place. */
  get waitingFor(): string | undefined {
    return this.#published ? undefined : (this.#failure ?? 'no certificate is loaded yet');
  }

  /** Resolves once a trusted certificate is served. Rejects on abort, and for a fault that no retry cures. */
  start(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => this.#firstPass.reject(signal.reason), { once: true });
    this.wake();
    this.#queue.start();
    return this.#firstPass.promise;
  }

  wake(): void {
    this.#queue.add(KEY);
  }

  stop(): Promise<void> {
    return this.#queue.stop(0);
  }

  async #reconcile(signal: AbortSignal): Promise<WorkResult> {
    const { source, publish } = this.#options;
    const settledBundle = this.#settlesInMs() <= 0 ? this.#published?.caBundle : undefined;
    const { recheckMs, ...certificates } = await source.load(settledBundle, signal);
    const { caBundle } = certificates;
    this.#serve(certificates);
    await publish?.(caBundle, signal);
    if (!this.#published || this.#published.caBundle !== caBundle) {
      this.#published = { caBundle, at: performance.now() };
    }
    this.#failure = undefined;
    this.#firstPass.resolve();
    return {
      afterMs: settledBundle === caBundle ? recheckMs : Math.min(recheckMs, Math.max(1, this.#settlesInMs())),
    };
  }

  #settlesInMs(): number {
    return (this.#published?.at ?? Infinity) + SETTLE_MS - performance.now();
  }

  #serve(certificates: Certificates): void {
    const isNew = certificates.serving.cert !== this.#current?.serving.cert;
    this.#current = certificates;
    if (!isNew) return;
    this.certificate$.next(certificates.serving);
    this.#options.logger.info('Serving a certificate', { expires: this.expiresAt?.toISOString() });
  }

  #failed(error: Error): void {
    if (isConflict(error) || isAlreadyExists(error)) return;
    if (error instanceof StartupError && !this.#published) return this.#firstPass.reject(error);
    if (error.message !== this.#failure)
      this.#options.logger.warn('Cannot keep the certificate current', { error });
    this.#failure = error.message;
  }
}
