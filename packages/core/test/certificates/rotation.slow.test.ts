import { expect } from 'chai';
import * as fc from 'fast-check';
import { certificatesIn, covers, DAY_MS, hasKey, isSignedBy } from '../../src/certificates/pem.ts';
import { EMPTY_KEYRING, nextKeyring } from '../../src/certificates/rotation.ts';

const START = new Date('2030-01-01T00:00:00Z');
const HOSTS = ['coxswain.ops.svc', '127.0.0.1', '::1'];
const after = (days) => new Date(+START + days * DAY_MS);
const servingOf = (keyring) => certificatesIn(keyring.serving.cert)[0];
const trusts = (caBundle, keyring) =>
  certificatesIn(caBundle).some((ca) => isSignedBy(servingOf(keyring), ca));

async function settle(keyring, now, { hosts = HOSTS, isBundleSettled = true } = {}, steps = 0) {
  expect(steps, 'steps of one rotation').to.be.below(10);
  const next = await nextKeyring(keyring, { hosts, now, isBundleSettled });
  return next ? settle(next, now, { hosts, isBundleSettled }, steps + 1) : keyring;
}

describe('self-issued certificates', () => {
  let first;
  before(async () => {
    first = await settle(EMPTY_KEYRING, START, { isBundleSettled: false });
  });

  it('name every host, start early and last a year', () => {
    const serving = servingOf(first);
    expect(HOSTS.filter((host) => covers(serving, host))).to.deep.equal(HOSTS);
    expect(serving.validFromDate).to.be.below(START);
    expect(serving.validToDate).to.deep.equal(after(365));
    expect(trusts(first.caBundle, first)).to.equal(true);
  });

  it('are renewed 90 days ahead, by the same authority', async () => {
    expect(await settle(first, after(274))).to.equal(first);
    const renewed = await settle(first, after(276));
    expect(servingOf(renewed).validToDate).to.deep.equal(after(276 + 365));
    expect(renewed.caBundle).to.equal(first.caBundle);
  });

  it("gain another replica's host without losing the first's", async () => {
    const both = await settle(first, START, { hosts: ['other.example.com'] });
    expect(covers(servingOf(both), 'other.example.com')).to.equal(true);
    expect(await settle(both, START)).to.equal(both);
  });

  it('trust a new authority first, serve from it once that is known, and drop the old one last', async () => {
    const joined = await settle({ ...first, caKey: '' }, after(1), { isBundleSettled: false });
    expect(certificatesIn(joined.caBundle)).to.have.length(2);
    expect(joined.serving).to.equal(first.serving);

    const switched = await settle(joined, after(1));
    expect(trusts(first.caBundle, switched)).to.equal(false);
    expect(switched.caBundle).to.equal(joined.caBundle);

    const finished = await settle(switched, after(1.01));
    expect(certificatesIn(finished.caBundle)).to.have.length(1);
    expect(trusts(finished.caBundle, switched)).to.equal(true);
  });

  it('stay valid, and trusted by the bundle before and after each step, for decades', async () => {
    let keyring = first;
    for (let day = 0; day < 21 * 365; day += 60) {
      const next =
        (await nextKeyring(keyring, { hosts: HOSTS, now: after(day), isBundleSettled: true })) ?? keyring;
      expect(trusts(keyring.caBundle, next) && trusts(next.caBundle, keyring), `day ${day}`).to.equal(true);
      keyring = await settle(next, after(day));
      expect(servingOf(keyring).validToDate).to.be.above(after(day + 60));
    }
    expect(trusts(first.caBundle, keyring)).to.equal(false);
  });

  it('recover at once from any damage', async () => {
    const part = (good) =>
      fc.constantFrom(good, '', 'junk', good.slice(0, 200), first.caKey, first.serving.cert);
    const serving = fc.record({ cert: part(first.serving.cert), key: part(first.serving.key) });
    await fc.assert(
      fc.asyncProperty(
        fc.record({ caBundle: part(first.caBundle), caKey: part(first.caKey), serving }),
        async (damaged) => {
          const keyring = await settle(damaged, after(1), { isBundleSettled: false });
          return trusts(keyring.caBundle, keyring) && hasKey(servingOf(keyring), keyring.serving.key);
        },
      ),
      { seed: 4, numRuns: 40 },
    );
  });

  it('recover from a changed byte anywhere in a certificate', async () => {
    const damage = (pem, offset, byte) => {
      const der = Buffer.from(certificatesIn(pem)[0].raw);
      der[offset % der.length] = byte;
      return `-----BEGIN CERTIFICATE-----\n${der.toString('base64')}\n-----END CERTIFICATE-----\n`;
    };
    const property = fc.asyncProperty(fc.boolean(), fc.nat(), fc.nat(255), async (inBundle, ...change) => {
      const damaged = inBundle
        ? { ...first, caBundle: damage(first.caBundle, ...change) }
        : { ...first, serving: { ...first.serving, cert: damage(first.serving.cert, ...change) } };
      const keyring = await settle(damaged, after(1));
      return trusts(keyring.caBundle, keyring) && hasKey(servingOf(keyring), keyring.serving.key);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
