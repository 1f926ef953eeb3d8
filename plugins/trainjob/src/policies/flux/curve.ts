import { createPrivateKey, createPublicKey } from 'node:crypto';

const Z85_DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#';

/** What precedes the 32 bytes of an X25519 key in PKCS #8 (RFC 8410). */
const PKCS8_HEADER = Buffer.from('302e020100300506032b656e04220420', 'hex');

/** The ZeroMQ CURVE certificate of a secret key, which may be any 32 bytes. */
export function curveCertificate(name: string, secretKey: Uint8Array): string {
  const key = createPrivateKey({
    key: Buffer.concat([PKCS8_HEADER, secretKey]),
    format: 'der',
    type: 'pkcs8',
  });
  const publicKey = createPublicKey(key).export({ format: 'der', type: 'spki' }).subarray(-32);
  return `metadata
    name = "${name}"
curve
    public-key = "${z85(publicKey)}"
    secret-key = "${z85(Buffer.from(secretKey))}"
`;
}

/** ZeroMQ's text encoding: five digits of base 85 for each four bytes. */
function z85(bytes: Buffer): string {
  let text = '';
  for (let offset = 0; offset < bytes.length; offset += 4) {
    const word = bytes.readUInt32BE(offset);
    for (let place = 4; place >= 0; place--) text += Z85_DIGITS.charAt(Math.floor(word / 85 ** place) % 85);
  }
  return text;
}
