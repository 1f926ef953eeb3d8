import { observe, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { schemaOf, superLinearFields } from '../../../packages/sdk/test/support/schema-growth.ts';
import plugin from '../src/index.ts';
import { storedJob } from './support/fixtures.ts';

describe('the work for a PathwaysJob', () => {
  it('is linear in every list and map', async () => {
    const customComponents = [{ componentType: 'worker' }];
    const sample = storedJob({ metadata: { generation: 2 }, customComponents });
    const life = (job) => () => {
      const observed = observe(plugin, job, { children: renderChildren(plugin, job) });
      return [plugin.status(job, observed), ...plugin.effects(job, observed)];
    };
    expect(superLinearFields(await schemaOf(plugin.resource), sample, life)).to.eql([]);
  });
});
