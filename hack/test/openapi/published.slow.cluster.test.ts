import { sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import stored from '../../../packages/core/src/tooling/manifests/published-types.json' with { type: 'json' };
import { readPublishedTypes } from '../../openapi/published.ts';

const fieldsOf = ({ types }) =>
  Object.entries(types).flatMap(([name, { properties = {} }]) =>
    Object.keys(properties).map((field) => `${name}.${field}`),
  );

describe('the stored Kubernetes types', () => {
  it('are those of the API server of their version, and have every field of an older one', async () => {
    const published = await readPublishedTypes((await sharedCluster()).client);
    const advice = 'run `make openapi` with the newest supported Kubernetes';
    expect(fieldsOf(stored), advice).to.include.members(fieldsOf(published));
    if (published.kubernetes === stored.kubernetes) expect(stored, advice).to.eql(published);
  });
});
