import { defineResource, schema } from '@coxswain/sdk';
import { expect } from 'chai';
import { verdictOn } from '../../src/webhook/verdict.ts';
import { webhooksOf } from '../../src/webhook/webhooks.ts';
import { buoyPlugin } from '../support/buoy.ts';

const resource = defineResource({
  group: 'example.com',
  version: 'v1',
  kind: 'Buoy',
  spec: schema.partial({
    each: schema.kubernetes('ResourceRequirements'),
    roles: schema.map(schema.kubernetes('PodTemplateSpec')),
    steps: schema.list(schema.kubernetes('JobTemplateSpec')),
  }),
});
const [defaults, validate] = [() => undefined, () => []];
const ABOVE = { requests: { cpu: 2 }, limits: { cpu: 1 } };

/** What all of the plugin's webhooks say together. */
async function warningsOf(spec, { admission = { defaults, validate }, previous }: any = {}) {
  const request = {
    uid: 'u',
    operation: previous ? 'UPDATE' : 'CREATE',
    object: { metadata: { name: 'b' }, spec },
    oldObject: previous && { metadata: { name: 'b' }, spec: previous },
  };
  const verdicts = await Promise.all(
    webhooksOf(buoyPlugin('buoy', { resource, admission })).map((webhook) =>
      verdictOn(request, webhook, async (run) => run({})),
    ),
  );
  expect(verdicts.filter(({ refusal }) => refusal)).to.be.empty;
  return verdicts.flatMap(({ warnings = [] }) => warnings);
}

const fieldsOf = (warnings) => warnings.map((warning) => warning.split(': ')[0]);

describe('a warning about requests and limits', () => {
  for (const [name, request, limit, expected] of [
    ['nvidia.com/gpu', 1, undefined, 'has no limit beside it'],
    ['nvidia.com/gpu', 0, undefined, 'has no limit beside it'],
    ['hugepages-2Mi', '4Mi', undefined, 'has no limit beside it'],
    ['google.com/tpu', 1, 4, '1 differs from the limit of 4'],
    ['memory', '1Gi', '1G', '1Gi is above the limit of 1G'],
    ['nvidia.com/gpu', '1000m', 1, undefined],
    ['nvidia.com/gpu', undefined, 1, undefined],
    ['cpu', '500m', 1, undefined],
    ['cpu', 64, undefined, undefined],
    ['kubernetes.io/batteries', 1, undefined, undefined],
    ['cpu', 'many', 1, undefined],
  ]) {
    it(`is ${expected ? '' : 'not '}given for ${name} with request ${request} and limit ${limit}`, async () => {
      const warnings = await warningsOf({
        each: { requests: { [name]: request }, limits: { [name]: limit } },
      });
      expect(warnings).to.have.length(expected ? 1 : 0);
      if (expected) expect(warnings[0]).to.include(`spec.each.requests[${name}]: ${expected}`);
    });
  }

  it('is found wherever the schema embeds resources', async () => {
    const containers = [{ name: 'a' }, { name: 'b', resources: ABOVE }];
    const spec = {
      roles: { head: { spec: { resources: ABOVE, initContainers: containers } } },
      steps: [{ spec: { template: { spec: { containers } } } }],
    };
    expect(fieldsOf(await warningsOf(spec))).to.deep.equal([
      'spec.roles.head.spec.resources.requests[cpu]',
      'spec.roles.head.spec.initContainers[1].resources.requests[cpu]',
      'spec.steps[0].spec.template.spec.containers[1].resources.requests[cpu]',
    ]);
  });

  it('comes from the mutating webhook of a kind that has no other, whatever the shape of the spec', async () => {
    const spec = {
      each: ABOVE,
      roles: { a: { spec: { containers: [null, { resources: { requests: 1 } }] } } },
      steps: 'x',
    };
    expect(await warningsOf(spec, { admission: { defaults } })).to.have.length(1);
  });

  it('is given on an update only if it is new', async () => {
    expect(await warningsOf({ each: ABOVE }, { previous: { each: ABOVE } })).to.be.empty;
    expect(await warningsOf({ each: ABOVE }, { previous: {} })).to.have.length(1);
  });

  it('is given ten times at most, and then the rest are counted', async () => {
    const containers = Array.from({ length: 1000 }, () => ({ resources: ABOVE }));
    const warnings = await warningsOf({ roles: { head: { spec: { containers } } } });
    expect(warnings).to.have.length(11);
    expect(warnings.at(-1)).to.equal('990 more requests do not fit their limits');
  });
});
