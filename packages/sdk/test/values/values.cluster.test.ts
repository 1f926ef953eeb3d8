import { sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import * as fc from 'fast-check';
import {
  canonicalQuantity,
  dns1035LabelFault,
  dns1123SubdomainFault,
  equalByMeaning,
  labelValueFault,
  persistentVolumeClaims,
  pods,
  services,
} from '../../src/index.ts';
import { quantities } from '../support/quantities.ts';

const samples = await fc.sample(quantities, { seed: 1, numRuns: 500 });

describe('values, as the API server sees them', () => {
  let create;

  before(async () => {
    const cluster = await sharedCluster();
    const namespace = await cluster.createNamespace();
    create = (kind, spec, metadata) =>
      cluster.client.create(
        kind,
        { metadata: { name: 'a', namespace, ...metadata }, spec },
        { dryRun: true },
      );
  });

  /** Unlike a resource limit, this amount is not rounded to thousandths. */
  async function rewritten(amounts) {
    const volumes = amounts.map((sizeLimit, index) => ({ name: `v${index}`, emptyDir: { sizeLimit } }));
    const pod = await create(pods, { containers: [{ name: 'a', image: 'a' }], volumes });
    return pod.spec.volumes.slice(0, amounts.length).map(({ emptyDir }) => emptyDir.sizeLimit);
  }

  const amounts = [...samples, '9Ei', '0.5Ki', '1E', 0.5];

  it('writes a quantity as the API server does', async () => {
    // Go keeps the text of some spellings, such as `1.001`. A long tail of zeros stops that.
    const padded = amounts.map((amount) =>
      String(amount).replace(/^(\d+)(?:\.(\d+))?/, `$1.$2${'0'.repeat(20)}`),
    );
    expect(amounts.map(canonicalQuantity)).to.eql(await rewritten(padded));
  });

  it('gives a form that the API server does not rewrite', async () => {
    const canonical = amounts.map(canonicalQuantity);
    expect(await rewritten(canonical)).to.eql(canonical);
  });

  const claim = {
    accessModes: ['ReadWriteOnce'],
    volumeMode: 'Block',
    resources: { requests: { storage: '0.5Gi' } },
  };

  it('finds a spec equal to what Go makes of it', async () => {
    const spec = { ...claim, volumeName: '', selector: null, resources: { ...claim.resources, limits: {} } };
    const stored = await create(persistentVolumeClaims, spec);
    expect(stored.spec).to.not.eql(spec);
    expect(equalByMeaning(stored.spec, spec)).to.equal(true);
  });

  const texts = [
    'a',
    'A',
    '1a',
    'a-',
    'a-b',
    'a.b',
    'a..b',
    'a_b',
    'é',
    ...[63, 64, 253, 254].map((length) => 'a'.repeat(length)),
  ];
  for (const [check, attempt] of [
    [dns1035LabelFault, (name) => create(services, { clusterIP: 'None' }, { name })],
    [dns1123SubdomainFault, (name) => create(persistentVolumeClaims, claim, { name })],
    [labelValueFault, (value) => create(persistentVolumeClaims, claim, { labels: { value } })],
  ]) {
    it(`${check.name} finds a fault in what the API server refuses`, async () => {
      const results = await Promise.allSettled(texts.map(attempt));
      expect(texts.filter(check)).to.eql(texts.filter((_, index) => results[index].reason?.code === 422));
    });
  }
});
