import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../base/errors.ts';
import { StartupError } from '../base/errors.ts';
import { certificatesIn, hasKey } from './pem.ts';
import type { Certificates, CertificateSource } from './source.ts';

/** The kubelet swaps a volume's files by a symbolic link, which file watches miss. */
const RECHECK_MS = 2000;

/** Certificates that something else issues, such as cert-manager. */
export class DirectorySource implements CertificateSource {
  readonly isShared = false;
  readonly #directory: string;

  constructor(directory: string) {
    this.#directory = directory;
  }

  async load(): Promise<Certificates & { recheckMs: number }> {
    const [cert, key] = await Promise.all([this.#read('tls.crt'), this.#read('tls.key')]);
    const [certificate] = certificatesIn(cert);
    if (!certificate) throw new StartupError(`${join(this.#directory, 'tls.crt')} holds no PEM certificate`);
    if (!hasKey(certificate, key)) {
      throw new StartupError(`${join(this.#directory, 'tls.key')} is not the key of the tls.crt beside it`);
    }
    const authorities = existsSync(join(this.#directory, 'ca.crt')) ? await this.#read('ca.crt') : '';
    const caBundle = certificatesIn(authorities).join('') || undefined;
    return { serving: { cert, key }, caBundle, recheckMs: RECHECK_MS };
  }

  async #read(name: string): Promise<string> {
    try {
      return await readFile(join(this.#directory, name), 'utf8');
    } catch (error) {
      throw new StartupError(`cannot read a certificate file: ${messageOf(error)}`);
    }
  }
}
