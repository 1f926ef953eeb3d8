import { execFileSync } from 'node:child_process';
import { createPrivateKey, createPublicKey, hash, sign, verify } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { holdsSshKeyPair, sshKeySecret } from '@coxswain/sdk/distributed';
import { expect } from 'chai';

const filledWith = (byte: number) => ({ randomBytes: (length: number) => Buffer.alloc(length, byte) });
const seeded = (seed: string) => ({
  randomBytes: (outputLength: number) => hash('shake256', seed, { outputEncoding: 'buffer', outputLength }),
});

function pairFrom(random: Parameters<typeof sshKeySecret>[0]) {
  const { data } = sshKeySecret(random);
  return { privateKey: atob(data['ssh-privatekey']!), publicKey: atob(data['ssh-publickey']!) };
}

describe('an SSH key Secret', () => {
  let directory: string;
  before(() => (directory = mkdtempSync(join(tmpdir(), 'ssh-keys-'))));
  after(() => rmSync(directory, { recursive: true }));

  const sources = { 'random bytes': seeded('a'), 'only zeros': filledWith(0), 'only ones': filledWith(0xff) };
  for (const [name, random] of Object.entries(sources)) {
    it(`from ${name} has a private key from which ssh-keygen derives its public key`, () => {
      const { privateKey, publicKey } = pairFrom(random);
      const file = join(directory, name);
      writeFileSync(file, privateKey, { mode: 0o600 });
      expect(execFileSync('ssh-keygen', ['-y', '-f', file], { encoding: 'utf8' })).to.equal(publicKey);
    });
  }

  it('holds a P-521 key as SEC1 PEM and as one OpenSSH line', () => {
    const { privateKey, publicKey } = pairFrom(seeded('a'));
    expect(sshKeySecret(seeded('a')).type).to.equal('kubernetes.io/ssh-auth');
    expect(privateKey).to.match(/^-----BEGIN EC PRIVATE KEY-----\n/);
    expect(createPrivateKey(privateKey).asymmetricKeyDetails).to.deep.equal({ namedCurve: 'secp521r1' });
    expect(publicKey).to.match(/^ecdsa-sha2-nistp521 [A-Za-z0-9+/=]+\n$/);
  });

  it('has a public half that verifies what the private half signs', () => {
    const { privateKey } = pairFrom(seeded('a'));
    const signature = sign('sha512', Buffer.from('hello'), privateKey);
    expect(verify('sha512', Buffer.from('hello'), createPublicKey(privateKey), signature)).to.equal(true);
  });

  it('depends on the random bytes alone', () => {
    expect(pairFrom(seeded('a'))).to.deep.equal(pairFrom(seeded('a')));
    expect(pairFrom(seeded('a')).publicKey).not.to.equal(pairFrom(seeded('b')).publicKey);
  });

  it('is recognised only by exactly its two keys', () => {
    const { data } = sshKeySecret(seeded('a'));
    expect(holdsSshKeyPair({ data })).to.equal(true);
    expect(holdsSshKeyPair({ data: { ...data, extra: '' } })).to.equal(false);
    expect(holdsSshKeyPair({ data: { 'ssh-privatekey': '', other: '' } })).to.equal(false);
    expect(holdsSshKeyPair({})).to.equal(false);
  });
});
