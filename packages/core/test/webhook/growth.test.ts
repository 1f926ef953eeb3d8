import { defineResource, schema } from '@coxswain/sdk';
import { expect } from 'chai';
import { expectLinear, many } from '../../../sdk/test/support/growth.ts';
import { verdictOn } from '../../src/webhook/verdict.ts';
import { resourceWarnings } from '../../src/webhook/resource-warnings.ts';
import { webhooksOf } from '../../src/webhook/webhooks.ts';
import { applySchema } from '../../src/tooling/manifests/index.ts';
import { buoyPlugin } from '../support/buoy.ts';

const resource = defineResource({
  group: 'example.com',
  version: 'v1',
  kind: 'Buoy',
  spec: schema.partial({ roles: schema.map(schema.kubernetes('PodTemplateSpec')) }),
});
const withContainers = (containers) => ({
  apiVersion: 'example.com/v1',
  kind: 'Buoy',
  metadata: { name: 'b' },
  spec: { roles: { head: { spec: { containers } } } },
});

describe('the work of admission', () => {
  it('is linear in the finalizers of an update that removes one', () => {
    const [, validating] = webhooksOf(buoyPlugin());
    expectLinear((size) => {
      const [oldObject, object] = [size + 1, size].map((count) => ({
        metadata: { finalizers: many(count) },
      }));
      const request = { uid: 'u', operation: 'UPDATE', object, oldObject };
      // Such an update is let through before anything is awaited.
      return () => verdictOn(request, validating, () => expect.fail('the plugin was asked'));
    });
  });

  it('is linear in containers and in their requests', () => {
    expectLinear((size) => {
      const requests = Object.fromEntries(many(size, (name) => [`example.com/${name}`, 1]));
      const small = many(size, () => ({ resources: { requests: { 'example.com/gpu': 1 } } }));
      const object = withContainers([{ resources: { requests, limits: requests } }, ...small]);
      return () => resourceWarnings(resource, object);
    });
  });

  // Each finding repeats the keys above it, which may be long.
  for (const [what, container] of Object.entries({
    'wrong types': () => 1,
    'unknown fields': (name) => ({ name, colour: 'red' }),
    'repeated keys': () => ({ name: 'a' }),
  })) {
    it(`ends after a thousand findings of ${what}`, async () => {
      for (const size of [2000, 4000]) {
        const { findings } = await applySchema(resource, withContainers(many(size, container)));
        expect(findings).to.have.length(1000);
      }
    });
  }
});
