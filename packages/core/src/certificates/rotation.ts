import type { X509Certificate } from 'node:crypto';
import { BACKDATE_MS, certificatesIn, covers, DAY_MS, hasKey, hostsOf, isSignedBy } from './pem.ts';
import type { KeyPair } from './pem.ts';

const RENEW_AHEAD_MS = 90 * DAY_MS;
/** How long a replaced authority stays trusted, for replicas that are slow to load the new certificate. */
const OVERLAP_MS = 600_000;

/** What the replicas share. Any part may be empty or damaged. */
export interface Keyring {
  /** Every trusted authority, the newest first. */
  readonly caBundle: string;
  /** The key of the newest authority. */
  readonly caKey: string;
  readonly serving: KeyPair;
}

export const EMPTY_KEYRING: Keyring = { caBundle: '', caKey: '', serving: { cert: '', key: '' } };

export interface Circumstances {
  readonly hosts: readonly string[];
  readonly now: Date;
  /** Whether the API server has had time to learn the keyring's present `caBundle`. */
  readonly isBundleSettled: boolean;
}

function lastsFor(certificate: X509Certificate, now: Date, milliseconds: number): boolean {
  return +certificate.validToDate - +now > milliseconds;
}

/** A damaged authority may still parse. Nothing that it signs is then trusted, and it would sign for ever. */
function canSign(authority: X509Certificate, key: string): boolean {
  return hasKey(authority, key) && isSignedBy(authority, authority);
}

/**
 * Takes one step towards a fresh certificate from a single fresh authority, or gives `undefined` when none
 * is due. An authority is replaced in three steps, so that what is served is trusted throughout: the new
 * one joins the bundle, then signs the serving certificate, and the old one leaves last.
 */
export async function nextKeyring(
  keyring: Keyring,
  { hosts, now, isBundleSettled }: Circumstances,
): Promise<Keyring | undefined> {
  const authorities = certificatesIn(keyring.caBundle).filter((authority) => lastsFor(authority, now, 0));
  const [newest] = authorities;
  if (!newest || !lastsFor(newest, now, RENEW_AHEAD_MS) || !canSign(newest, keyring.caKey)) {
    const { issueAuthority } = await import('./issue.ts');
    const { cert, key } = await issueAuthority(now);
    return { ...keyring, caBundle: cert + authorities.join(''), caKey: key };
  }

  const [serving] = certificatesIn(keyring.serving.cert);
  const isUsable =
    serving !== undefined &&
    lastsFor(serving, now, 0) &&
    hasKey(serving, keyring.serving.key) &&
    hosts.every((host) => covers(serving, host)) &&
    authorities.some((authority) => isSignedBy(serving, authority));
  const isFresh = isUsable && isSignedBy(serving, newest) && lastsFor(serving, now, RENEW_AHEAD_MS);
  if (!isFresh) {
    if (isUsable && !isBundleSettled) return undefined;
    const { issueServing } = await import('./issue.ts');
    // Replicas may be reached under different names, and would otherwise reissue in turn for ever.
    const allHosts = new Set([...hosts, ...(serving ? hostsOf(serving) : [])]);
    const authority = { cert: newest.toString(), key: keyring.caKey };
    return { ...keyring, serving: await issueServing(authority, [...allHosts], now) };
  }

  const servedForMs = +now - +serving.validFromDate - BACKDATE_MS;
  return authorities.length > 1 && servedForMs > OVERLAP_MS
    ? { ...keyring, caBundle: newest.toString() }
    : undefined;
}
