import { createECDH, createPrivateKey } from 'node:crypto';
import type { Observed } from '../observed.ts';
import type { Secret, StringMap } from '../wire.ts';

const PRIVATE_KEY = 'ssh-privatekey';
const PUBLIC_KEY = 'ssh-publickey';
const KEY_TYPE = 'ecdsa-sha2-nistp521';
const FIELD_BYTES = 66;

/** The files that `ssh` and `sshd` expect, as the items of a Secret volume. The private key comes first. */
export const sshKeyFiles: readonly { key: string; path: string }[] = [
  { key: PRIVATE_KEY, path: 'id_rsa' },
  { key: PUBLIC_KEY, path: 'id_rsa.pub' },
  { key: PUBLIC_KEY, path: 'authorized_keys' },
];

/** The body of a Secret with a new ECDSA P-521 key pair. The same random bytes give the same pair. */
export function sshKeySecret(random: Pick<Observed, 'randomBytes'>): { type: string; data: StringMap } {
  const scalar = privateScalar(random.randomBytes(FIELD_BYTES));
  const curve = createECDH('secp521r1');
  curve.setPrivateKey(scalar);
  const point = curve.getPublicKey();
  return {
    type: 'kubernetes.io/ssh-auth',
    data: { [PRIVATE_KEY]: btoa(sec1Pem(scalar, point)), [PUBLIC_KEY]: btoa(authorizedKeysLine(point)) },
  };
}

/** Whether a Secret holds the two keys of a pair, and nothing else. */
export function holdsSshKeyPair({ data = {} }: Pick<Secret, 'data'>): boolean {
  return Object.keys(data).length === 2 && PRIVATE_KEY in data && PUBLIC_KEY in data;
}

/** A number of exactly 520 bits is below the curve's order and not so small that OpenSSH refuses it. */
function privateScalar(bytes: Uint8Array): Buffer {
  const scalar = Buffer.from(bytes);
  scalar.writeUInt8(0, 0);
  scalar.writeUInt8(scalar.readUInt8(1) | 0x80, 1);
  return scalar;
}

function sec1Pem(scalar: Buffer, point: Buffer): string {
  const key = {
    kty: 'EC',
    crv: 'P-521',
    d: scalar.toString('base64url'),
    x: point.subarray(1, 1 + FIELD_BYTES).toString('base64url'),
    y: point.subarray(1 + FIELD_BYTES).toString('base64url'),
  };
  return createPrivateKey({ format: 'jwk', key }).export({ type: 'sec1', format: 'pem' }).toString();
}

/** The encoding of RFC 5656: key type, curve name and point, each after its length. */
function authorizedKeysLine(point: Buffer): string {
  const fields = [Buffer.from(KEY_TYPE), Buffer.from('nistp521'), point].flatMap((field) => {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(field.length);
    return [length, field];
  });
  return `${KEY_TYPE} ${Buffer.concat(fields).toString('base64')}\n`;
}
