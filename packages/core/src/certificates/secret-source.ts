import type { KubeClient } from '@coxswain/kube';
import { secrets } from '@coxswain/sdk';
import type { Secret, StringMap } from '@coxswain/sdk';
import { OPERATOR_LABEL } from '../base/operator-objects.ts';
import { StartupError } from '../base/errors.ts';
import { certificatesIn } from './pem.ts';
import { EMPTY_KEYRING, nextKeyring } from './rotation.ts';
import type { Keyring } from './rotation.ts';
import type { Certificates, CertificateSource } from './source.ts';

const VERSION_ANNOTATION = 'coxswain.dev/keyring-version';
const VERSION = '1';
const RECHECK_MS = { steady: 3_600_000, rotating: 60_000 };

export interface SecretSourceOptions {
  namespace: string;
  name: string;
  /** The names and addresses under which this replica is called. */
  hosts: readonly string[];
}

function keyringIn({ data = {}, metadata }: Secret): Keyring {
  const version = metadata.annotations?.[VERSION_ANNOTATION];
  if (version !== undefined && version !== VERSION) {
    throw new StartupError(
      `the Secret ${metadata.namespace}/${metadata.name} has format ${version}, and this operator reads ${VERSION}`,
    );
  }
  const read = (key: string): string => Buffer.from(data[key] ?? '', 'base64').toString();
  return {
    caBundle: read('ca.crt'),
    // The key of another operator's authority may be of a type that we cannot sign with, so it is replaced.
    caKey: version === undefined ? '' : read('ca.key'),
    serving: { cert: read('tls.crt'), key: read('tls.key') },
  };
}

function dataOf({ caBundle, caKey, serving }: Keyring): StringMap {
  const files = { 'ca.crt': caBundle, 'ca.key': caKey, 'tls.crt': serving.cert, 'tls.key': serving.key };
  return Object.fromEntries(
    Object.entries(files).map(([key, pem]) => [key, Buffer.from(pem).toString('base64')]),
  );
}

/**
 * Self-issued certificates in a Secret. Any replica may take the next step of a rotation; of several that
 * try at once, all but one get a conflict and then read the winner's.
 */
export class SecretSource implements CertificateSource {
  readonly isShared = true;
  readonly #client: KubeClient;
  readonly #options: SecretSourceOptions;
  #last = EMPTY_KEYRING;

  constructor(client: KubeClient, options: SecretSourceOptions) {
    this.#client = client;
    this.#options = options;
  }

  async load(
    settledBundle: string | undefined,
    signal: AbortSignal,
  ): Promise<Certificates & { recheckMs: number }> {
    const secret = await this.#client.get(secrets, this.#options, { signal });
    // Deleting the Secret asks for a new authority. What is being served stays trusted meanwhile.
    const stored = secret ? keyringIn(secret) : { ...this.#last, caKey: '' };
    const keyring = await this.#advance(stored, settledBundle);
    if (keyring !== stored) await this.#store(keyring, secret, signal);
    this.#last = keyring;
    const { serving, caBundle } = keyring;
    return {
      serving,
      caBundle,
      recheckMs: RECHECK_MS[certificatesIn(caBundle).length > 1 ? 'rotating' : 'steady'],
    };
  }

  /** Takes every step that need not wait. */
  async #advance(keyring: Keyring, settledBundle: string | undefined): Promise<Keyring> {
    const isBundleSettled = keyring.caBundle === settledBundle;
    const next = await nextKeyring(keyring, { hosts: this.#options.hosts, now: new Date(), isBundleSettled });
    return next ? this.#advance(next, settledBundle) : keyring;
  }

  async #store(keyring: Keyring, secret: Secret | undefined, signal: AbortSignal): Promise<void> {
    const { namespace, name } = this.#options;
    const options = { signal, unfenced: true };
    const data = { ...secret?.data, ...dataOf(keyring) };
    const annotations = { ...secret?.metadata.annotations, [VERSION_ANNOTATION]: VERSION };
    if (secret) {
      await this.#client.replace(
        secrets,
        { ...secret, metadata: { ...secret.metadata, annotations }, data },
        options,
      );
    } else {
      const manifest = { metadata: { namespace, name, annotations, labels: OPERATOR_LABEL }, data };
      await this.#client.create(secrets, manifest, options);
    }
  }
}
