import { createPrivateKey, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';

export const DAY_MS = 86_400_000;
/** Certificates start this early, so that an API server whose clock is behind accepts them. */
export const BACKDATE_MS = 3_600_000;

/** A certificate and its private key, in PEM. */
export interface KeyPair {
  readonly cert: string;
  readonly key: string;
}

/** The certificates in a PEM text. Whatever does not parse is left out. */
export function certificatesIn(pem: string): X509Certificate[] {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
  return blocks.flatMap((block) => {
    try {
      return [new X509Certificate(block)];
    } catch {
      return [];
    }
  });
}

export function hasKey(certificate: X509Certificate, key: string): boolean {
  try {
    return certificate.checkPrivateKey(createPrivateKey(key));
  } catch {
    return false;
  }
}

export function isSignedBy(certificate: X509Certificate, authority: X509Certificate): boolean {
  return certificate.checkIssued(authority) && certificate.verify(authority.publicKey);
}

export function covers(certificate: X509Certificate, host: string): boolean {
  return (isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host)) !== undefined;
}

export function hostsOf(certificate: X509Certificate): string[] {
  return [...(certificate.subjectAltName ?? '').matchAll(/(?:DNS|IP Address):([^,]+)/g)].map(
    ([, host = '']) => host,
  );
}

/** A stored bundle that also trusts ours. What has expired goes when something is added. */
export function bundleWith(stored: string, ours: string | undefined): string {
  const trusted = certificatesIn(stored);
  const missing = certificatesIn(ours ?? '').filter(
    ({ raw }) => !trusted.some((each) => each.raw.equals(raw)),
  );
  if (missing.length === 0) return stored;
  return [...missing, ...trusted.filter(({ validToDate }) => validToDate > new Date())].join('');
}
