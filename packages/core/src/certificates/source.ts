import type { KeyPair } from './pem.ts';

export interface Certificates {
  readonly serving: KeyPair;
  /** PEM. Absent when something else tells the API server whom to trust. */
  readonly caBundle?: string;
}

export interface CertificateSource {
  /** Whether every replica sees the same bundle at the same moment, so that it may replace a stored one. */
  readonly isShared: boolean;
  /** `settledBundle` is the one that the API server has had time to learn. */
  load(settledBundle: string | undefined, signal: AbortSignal): Promise<Certificates & { recheckMs: number }>;
}
